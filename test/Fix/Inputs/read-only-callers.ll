target triple = "nvptx64-nvidia-cuda"

declare i32 @read_generic(ptr)
declare i32 @read_global(ptr addrspace(1))

define ptx_kernel void @both(ptr noalias readonly %first,
                             ptr addrspace(1) noalias %second, ptr %out)
    "target-cpu"="sm_90" {
  %one = call i32 @read_generic(ptr %first)
  %other = call i32 @read_global(ptr addrspace(1) %second)
  %sum = add i32 %one, %other
  store i32 %sum, ptr %out
  ret void
}
