// mimalloc: no pool; mimalloc in place of malloc
// default: yes
// form: allocator
// package: libmimalloc2.0 or libmimalloc3
// preload: libmimalloc.so.2 libmimalloc.so.3
