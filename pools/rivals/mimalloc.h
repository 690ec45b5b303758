// mimalloc: no pool; mimalloc in place of malloc
// default: yes
// form: allocator
// package: libmimalloc2.0
// preload: libmimalloc.so.2
