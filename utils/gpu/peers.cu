// What nvcc and libcu++ make of each work in works.py.

#include <cuda/atomic>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#define KERNEL(Name, Type, ...)                                                \
  extern "C" __global__ void Name(Type *Memory, const unsigned *Places,        \
                                  const Type *Operands) {                      \
    unsigned Index = blockIdx.x * blockDim.x + threadIdx.x;                    \
    unsigned Place = Places[Index];                                            \
    Type Value = Operands[Index];                                              \
    __VA_ARGS__;                                                               \
  }

#define NVCC(Name, Type, Function)                                             \
  KERNEL(nvcc_##Name, Type, Function(&Memory[Place], Value))

#define LIBCUDACXX(Name, Type, Function, Scope)                                \
  KERNEL(libcudacxx_##Name, Type,                                              \
         cuda::atomic_ref<Type, cuda::thread_scope_##Scope>(Memory[Place])     \
             .Function(Value, cuda::memory_order_relaxed))

NVCC(add_u32, unsigned, atomicAdd)
NVCC(add_u32_system, unsigned, atomicAdd_system)
NVCC(add_u32_block, unsigned, atomicAdd_block)
NVCC(add_u64, unsigned long long, atomicAdd)
NVCC(max_i32, int, atomicMax)
NVCC(inc_u32, unsigned, atomicInc)
NVCC(add_f32_flushing, float, atomicAdd)
NVCC(add_f32_exact, float, atomicAdd)
NVCC(add_f64, double, atomicAdd)
NVCC(add_f16x2, __half2, atomicAdd)
NVCC(add_f16, __half, atomicAdd)
NVCC(add_bf16, __nv_bfloat16, atomicAdd)
#if __CUDA_ARCH__ >= 900
NVCC(add_f32x4, float4, atomicAdd)
NVCC(add_f32x4_generic, float4, atomicAdd)
#endif

KERNEL(nvcc_add_u32_shared, unsigned, __shared__ unsigned Tile[1024];
       atomicAdd(&Tile[Place], Value); __syncthreads();
       Memory[Place] = Tile[Place])

LIBCUDACXX(add_u32, unsigned, fetch_add, device)
LIBCUDACXX(add_u32_system, unsigned, fetch_add, system)
LIBCUDACXX(add_u32_block, unsigned, fetch_add, block)
LIBCUDACXX(add_u64, unsigned long long, fetch_add, device)
LIBCUDACXX(max_i32, int, fetch_max, device)
LIBCUDACXX(add_f32_flushing, float, fetch_add, device)
LIBCUDACXX(add_f32_exact, float, fetch_add, device)
LIBCUDACXX(add_f64, double, fetch_add, device)
LIBCUDACXX(max_f32, float, fetch_max, device)
LIBCUDACXX(min_f32, float, fetch_min, device)
LIBCUDACXX(max_f64, double, fetch_max, device)
LIBCUDACXX(min_f64, double, fetch_min, device)
LIBCUDACXX(add_u8, unsigned char, fetch_add, device)
LIBCUDACXX(add_u16, unsigned short, fetch_add, device)
