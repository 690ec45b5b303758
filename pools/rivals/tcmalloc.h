// tcmalloc: no pool; gperftools' tcmalloc in place of malloc
// form: allocator
// package: libtcmalloc-minimal4
// preload: libtcmalloc_minimal.so.4
