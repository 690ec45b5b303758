// jemalloc: no pool; jemalloc in place of malloc
// form: allocator
// package: libjemalloc2
// preload: libjemalloc.so.2
