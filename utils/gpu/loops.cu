// Retry loops as people write them, for CUDA and for HIP. Each kernel's name
// ends in its operation and its type.

#ifdef __HIP__
// What HIP's headers would define.
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define fminf __builtin_fminf
#define fmaxf __builtin_fmaxf
#define fmax __builtin_fmax
#define LANE __builtin_amdgcn_workitem_id_x()
template <typename T> __device__ T atomicCAS(T *Address, T Expected, T New) {
  __hip_atomic_compare_exchange_strong(Address, &Expected, New,
                                       __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                       __HIP_MEMORY_SCOPE_AGENT);
  return Expected;
}
#else
#define LANE threadIdx.x
#endif

template <typename To, typename From> __device__ To as(From Value) {
  To Same;
  __builtin_memcpy(&Same, &Value, sizeof(Same));
  return Same;
}

/// The loop of CUDA's programming guide.
template <typename Bits, typename T, typename Function>
__device__ void update(T *Address, Function Apply) {
  Bits *Word = reinterpret_cast<Bits *>(Address);
  Bits Old = *Word, Assumed;
  do {
    Assumed = Old;
    Old = atomicCAS(Word, Assumed, as<Bits>(Apply(as<T>(Assumed))));
  } while (Assumed != Old);
}

template <typename Test>
__device__ void replaceUnless(float *Address, float Value, Test Stays) {
  int *Word = reinterpret_cast<int *>(Address);
  int Old = *Word, Assumed;
  do {
    Assumed = Old;
    if (Stays(as<float>(Assumed)))
      break;
    Old = atomicCAS(Word, Assumed, as<int>(Value));
  } while (Assumed != Old);
}

#define WORK(Name, T, ...)                                                     \
  extern "C" __global__ void Name(T *Memory, const unsigned *Places,           \
                                  const T *Operands) {                         \
    T *At = &Memory[Places[LANE]];                                             \
    T Value = Operands[LANE];                                                  \
    __VA_ARGS__;                                                               \
  }

using Wide = unsigned long long;

WORK(guide_fadd_f64, double,
     update<Wide>(At, [=](double Old) { return Old + Value; }))
WORK(guide_fmin_f32, float,
     update<int>(At, [=](float Old) { return fminf(Old, Value); }))
WORK(guide_fmax_f32, float,
     update<int>(At, [=](float Old) { return fmaxf(Value, Old); }))
WORK(guide_fmax_f64, double,
     update<Wide>(At, [=](double Old) { return fmax(Old, Value); }))
WORK(select_fmin_f64, double,
     update<Wide>(At, [=](double Old) { return Old < Value ? Old : Value; }))
WORK(break_fmin_f32, float,
     replaceUnless(At, Value, [=](float Old) { return Old <= Value; }))
WORK(break_fmax_f32, float,
     replaceUnless(At, Value, [=](float Old) { return Old >= Value; }))
// This one keeps a NaN, as only an unsigned maximum of the bits does.
WORK(positive_umax_i32, float,
     replaceUnless(At, Value, [=](float Old) { return !(Value > Old); }))
