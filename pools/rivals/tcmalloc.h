// tcmalloc: no pool; gperftools' tcmalloc in place of malloc
// form: allocator
// package: libtcmalloc-minimal4 or libtcmalloc-minimal4t64
// preload: libtcmalloc_minimal.so.4
