#define DEVICE extern "C" __attribute__((device, used))
#define AT_DEVICE __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE

DEVICE int count(int *P) { return __scoped_atomic_fetch_add(P, 1, AT_DEVICE); }
DEVICE int most(int *P, int V) { return __scoped_atomic_fetch_max(P, V, AT_DEVICE); }
DEVICE double sum(double *P, double V) { return __scoped_atomic_fetch_add(P, V, AT_DEVICE); }
DEVICE float small(float *P, float V) { return __scoped_atomic_fetch_add(P, V, AT_DEVICE); }
DEVICE int mask(int *P, int V) { return __scoped_atomic_fetch_nand(P, V, AT_DEVICE); }
DEVICE char flag(char *P) { return __scoped_atomic_fetch_or(P, 1, AT_DEVICE); }
DEVICE int acquire(int *P) { return __atomic_load_n(P, __ATOMIC_ACQUIRE); }
DEVICE void release(long *P) { __atomic_store_n(P, 1, __ATOMIC_RELEASE); }
DEVICE bool lock(int *P) { return __sync_bool_compare_and_swap(P, 0, 1); }
DEVICE void fence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
DEVICE int publish(int *P) { return __atomic_fetch_add(P, 1, __ATOMIC_SEQ_CST); }
