// Each line that ends in the id of a finding gets that finding, and no other
// line gets one of those. With `replaced`, the pass replaces the loop.

#define __device__ __attribute__((device))
#define KERNEL extern "C" __attribute__((global)) void
#define INLINE static __device__ __attribute__((always_inline, nodebug))
#define BITS(X) __builtin_bit_cast(int, X)
#define FLOAT(X) __builtin_bit_cast(float, X)

#ifdef __HIP__
#define TRY(At, Old, New, Weak, Order)                                         \
  __scoped_atomic_compare_exchange(At, Old, New, Weak, Order, 0,               \
                                   __MEMORY_SCOPE_DEVICE)
#else
#define TRY(At, Old, New, Weak, Order)                                         \
  __atomic_compare_exchange(At, Old, New, Weak, Order, 0)
#endif

template <typename T> INLINE T cas(T *At, T Old, T New) {
  TRY(At, &Old, &New, false, __ATOMIC_RELAXED);
  return Old;
}

template <typename T> INLINE bool weak(T *At, T &Old, T New) {
  return TRY(At, &Old, &New, true, __ATOMIC_ACQ_REL);
}

// clang-format off

KERNEL guide(long *P, double V, double *Out) {
  long Old = *P, Assumed;
  do {
    Assumed = Old;
    Old = cas(P, Assumed, __builtin_bit_cast(long, V + __builtin_bit_cast(double, Assumed))); // replaced hand-loop
  } while (Assumed != Old);
  *Out = __builtin_bit_cast(double, Old);
}

KERNEL standard(long *P, long V, long *Out) {
  long Old = __atomic_load_n(P, __ATOMIC_RELAXED);
  while (!weak(P, Old, Old - V)) {} // replaced hand-loop
  *Out = Old - V;
}

KERNEL reloads(int *P, int V, int *Out) {
  int Old;
  do
    Old = *(volatile int *)P;
  while (cas(P, Old, Old > V ? Old : V) != Old); // replaced hand-loop
  *Out = Old;
}

KERNEL from_zero(int *P, int *V, int *Out) {
  int Old = 0;
  while (!weak(P, Old, Old | *V)) {} // replaced hand-loop
  *Out = Old;
}

KERNEL raises_to_five(int *P, int *Out) {
  int Old = *P;
  while (Old <= 5 && !weak(P, Old, 5)) {} // replaced hand-loop
  *Out = Old;
}

KERNEL says_who_won(unsigned *P, unsigned V, int *Out) {
  unsigned Old = *P;
  while (V < Old)
    if (weak(P, Old, V)) { // replaced hand-loop
      *Out = 1;
      return;
    }
}

KERNEL has_flag(float *P, float V, float *Out) {
  float Old = *P;
  bool Done = false;
  while (!Done && Old < V)
    Done = weak(P, Old, V); // replaced hand-loop
  *Out = Old;
}

KERNEL until_it_loses(int *P, float V, float *Out) {
  float Old = FLOAT(*P);
  while (V > Old)
    Old = FLOAT(cas(P, BITS(Old), BITS(V))); // replaced hand-loop
  *Out = Old;
}

KERNEL skips_no_change(int *P, float V) {
  int Old = *P;
  while (true) {
    int New = BITS(__builtin_fminf(FLOAT(Old), V));
    if (New == Old || weak(P, Old, New)) // replaced hand-loop
      return;
  }
}

KERNEL returns_what_it_found(int *P, float V, float *Out) {
  int Found = *P;
  while (V > FLOAT(Found)) {
    int Old = Found;
    if ((Found = cas(P, Old, BITS(V))) == Old) // replaced hand-loop
      break;
  }
  *Out = FLOAT(Found);
}

KERNEL spreads_nan(int *P, float V) {
  int Old = *P;
  bool IsNaN = __builtin_isnan(V);
  while (!weak(P, Old, BITS(IsNaN || FLOAT(Old) < V ? V : FLOAT(Old)))) {} // replaced hand-loop
}

KERNEL keeps_nan(float *P, float V) {
  float Old = *P;
  while (V < Old && !weak(P, Old, V)) {} // hand-loop
}

KERNEL compares_floats(int *P, float V) {
  float Old = FLOAT(*P), Assumed;
  do {
    Assumed = Old;
    Old = FLOAT(cas(P, BITS(Assumed), BITS(Assumed + V))); // hand-loop loop-hangs
  } while (Assumed != Old);
}

KERNEL compares_floats_but_ends_the_nan(int *P, float V) {
  float Old = FLOAT(*P), Assumed;
  do {
    Assumed = Old;
    Old = FLOAT(cas(P, BITS(Assumed), BITS(__builtin_fmaxf(Assumed, V)))); // hand-loop
  } while (Assumed != Old);
}

KERNEL compares_floats_but_no_nan(int *P, float V) {
  float Old = FLOAT(*P), Assumed;
  do {
    Assumed = Old;
    Old = FLOAT(cas(P, BITS(Assumed), BITS(Assumed * V)));
  } while (Assumed != Old && Old == Old);
}

KERNEL multiplies(float *P, float V) {
  float Old = *P;
  while (!weak(P, Old, Old * V)) {}
}

KERNEL subtracts_from(int *P, int V) {
  int Old = *P;
  while (!weak(P, Old, V - Old)) {}
}

KERNEL counts_tries(int *P, int V, int *Out) {
  int Old = *P, Tries = 0;
  while (!weak(P, Old, Old + V))
    ++Tries;
  *Out = Tries;
}

KERNEL gives_up(int *P, int V, int Tries) {
  int Old = *P;
  while (!weak(P, Old, Old + V) && --Tries) {}
}

KERNEL pushes(int *Head, int *Next, int Own) {
  int Old = *Head;
  do
    Next[Own] = Old;
  while (!weak(Head, Old, Own));
}

KERNEL saturates(int *P, int Limit) {
  int Old = *P;
  while (Old < Limit && !weak(P, Old, Old + 1)) {}
}

KERNEL writes_another_value(int *P, int V, int W) {
  int Old = *P;
  while (Old < V && !weak(P, Old, W)) {}
}

KERNEL tries_before_it_tests(int *P, int V) {
  int Old = *P;
  while (!weak(P, Old, V) && Old < V) {}
}

KERNEL mixes_signs(int *P, int V) {
  int Old = *P;
  while (Old < V && !weak(P, Old, unsigned(Old) < unsigned(V) ? V : Old)) {}
}

KERNEL reloads_its_index(int *P, int *Index, int V) {
  int Old = P[*Index];
  while (!weak(P + *Index, Old, Old + V)) {}
}
