#pragma omp begin declare target
int mask(int *P, int V) { return __atomic_fetch_nand(P, V, __ATOMIC_RELAXED); }
int peek(int *P) { return __atomic_fetch_or(P, 0, __ATOMIC_RELAXED); }
#pragma omp end declare target
