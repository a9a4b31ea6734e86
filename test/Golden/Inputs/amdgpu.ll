; ModuleID = 'requests'
source_filename = "requests"
target datalayout = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

; Function Attrs: nocallback nofree nounwind willreturn
declare float @llvm.amdgcn.image.atomic.swap.1d.f32.i32.v8i32(float, i32, <8 x i32>, i32 immarg, i32 immarg) #0

; Function Attrs: nounwind
define float @bare_call(<8 x i32> inreg %image, i32 %s, float %value) #1 {
entry:
  %old = call float @llvm.amdgcn.image.atomic.swap.1d.f32.i32.v8i32(float %value, i32 %s, <8 x i32> %image, i32 0, i32 0)
  ret float %old
}

; Function Attrs: nounwind
define float @tagged(ptr addrspace(1) %pointer, float %value) #1 {
entry:
  call void asm sideeffect "s_waitcnt_vscnt null, 0x0", ""() #4
  call void @llvm.amdgcn.s.waitcnt(i32 64519) #5
  %old = atomicrmw fadd ptr addrspace(1) %pointer, float %value seq_cst, align 4, !amdgpu.no.fine.grained.memory !0, !amdgpu.no.remote.memory !0
  %hidden = call ptr @llvm.ptr.annotation.p0.p0(ptr poison, ptr null, ptr null, i32 0, ptr null)
  %anywhere = freeze ptr %hidden
  %anchor = call noalias ptr @llvm.ptr.annotation.p0.p0(ptr captures(ret: address, provenance) poison, ptr null, ptr null, i32 0, ptr null)
  call void asm sideeffect "", "r,r,~{memory}"(ptr %anywhere, ptr %anchor) #6
  ret float %old
}

; Function Attrs: nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.waitcnt(i32 immarg) #0

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare ptr @llvm.ptr.annotation.p0.p0(ptr, ptr, ptr, i32, ptr) #2

; Function Attrs: nounwind
define { double, i1 } @bitcast(ptr addrspace(3) %pointer, double %expected, double %value) #1 {
entry:
  %0 = bitcast double %value to i64
  %1 = bitcast double %expected to i64
  call void asm sideeffect "s_waitcnt_vscnt null, 0x0", ""() #4
  call void @llvm.amdgcn.s.waitcnt(i32 64519) #5
  %pair = cmpxchg ptr addrspace(3) %pointer, i64 %1, i64 %0 syncscope("workgroup") seq_cst seq_cst, align 8
  %hidden = call ptr @llvm.ptr.annotation.p0.p0(ptr poison, ptr null, ptr null, i32 0, ptr null)
  %anywhere = freeze ptr %hidden
  %anchor = call noalias ptr @llvm.ptr.annotation.p0.p0(ptr captures(ret: address, provenance) poison, ptr null, ptr null, i32 0, ptr null)
  call void asm sideeffect "", "r,r,~{memory}"(ptr %anywhere, ptr %anchor) #6
  %2 = extractvalue { i64, i1 } %pair, 0
  %3 = extractvalue { i64, i1 } %pair, 1
  %4 = bitcast i64 %2 to double
  %mrv = insertvalue { double, i1 } poison, double %4, 0
  %mrv2 = insertvalue { double, i1 } %mrv, i1 %3, 1
  ret { double, i1 } %mrv2
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare i32 @llvm.amdgcn.raw.ptr.atomic.buffer.load.i32(ptr addrspace(8) captures(none), i32, i32, i32 immarg) #3

; Function Attrs: nounwind
define i32 @fenced_call(ptr addrspace(8) inreg %buffer, i32 %offset) #1 {
entry:
  %old = call i32 @llvm.amdgcn.raw.ptr.atomic.buffer.load.i32(ptr addrspace(8) %buffer, i32 %offset, i32 0, i32 1) #7
  call void asm sideeffect "", "~{memory}"() #4
  fence acquire
  %hidden = call ptr @llvm.ptr.annotation.p0.p0(ptr poison, ptr null, ptr null, i32 0, ptr null)
  %anywhere = freeze ptr %hidden
  %anchor = call noalias ptr @llvm.ptr.annotation.p0.p0(ptr captures(ret: address, provenance) poison, ptr null, ptr null, i32 0, ptr null)
  call void asm sideeffect "", "r,r,~{memory}"(ptr %anywhere, ptr %anchor) #6
  ret i32 %old
}

; Function Attrs: nocallback nofree nounwind willreturn
declare i32 @llvm.amdgcn.image.atomic.cmpswap.2d.i32.i32.v8i32(i32, i32, i32, i32, <8 x i32>, i32 immarg, i32 immarg) #0

; Function Attrs: nounwind
define float @image_loop(<8 x i32> inreg %image, i32 %s, i32 %t, float %value) #1 {
entry:
  call void asm sideeffect "s_waitcnt_vscnt null, 0x0", ""() #4
  call void @llvm.amdgcn.s.waitcnt(i32 64519) #5
  call void asm sideeffect "", "~{memory}"() #4
  fence syncscope("agent") seq_cst
  %hidden = call ptr @llvm.ptr.annotation.p0.p0(ptr poison, ptr null, ptr null, i32 0, ptr null)
  %anywhere = freeze ptr %hidden
  %anchor = call noalias ptr @llvm.ptr.annotation.p0.p0(ptr captures(ret: address, provenance) poison, ptr null, ptr null, i32 0, ptr null)
  call void asm sideeffect "", "r,r,~{memory}"(ptr %anywhere, ptr %anchor) #6
  br label %retry

retry:                                            ; preds = %retry, %entry
  %seen = phi i32 [ 0, %entry ], [ %old, %retry ]
  %0 = bitcast i32 %seen to float
  %new = fadd float %0, %value
  %1 = bitcast float %new to i32
  %old = call i32 @llvm.amdgcn.image.atomic.cmpswap.2d.i32.i32.v8i32(i32 %1, i32 %seen, i32 %s, i32 %t, <8 x i32> %image, i32 0, i32 0), !atomic.fallback !0
  %2 = icmp eq i32 %old, %seen
  br i1 %2, label %done, label %retry

done:                                             ; preds = %retry
  %3 = bitcast i32 %seen to float
  fence syncscope("agent") acquire
  %hidden2 = call ptr @llvm.ptr.annotation.p0.p0(ptr poison, ptr null, ptr null, i32 0, ptr null)
  %anywhere3 = freeze ptr %hidden2
  %anchor5 = call noalias ptr @llvm.ptr.annotation.p0.p0(ptr captures(ret: address, provenance) poison, ptr null, ptr null, i32 0, ptr null)
  call void asm sideeffect "", "r,r,~{memory}"(ptr %anywhere3, ptr %anchor5) #6
  ret float %3
}

; Function Attrs: nounwind
define i64 @in_private(ptr addrspace(5) %pointer, i64 %value) #1 {
entry:
  %0 = load i64, ptr addrspace(5) %pointer, align 8
  %1 = icmp ule i64 %0, %value
  %new = select i1 %1, i64 %0, i64 %value
  store i64 %new, ptr addrspace(5) %pointer, align 8
  ret i64 %0
}

attributes #0 = { nocallback nofree nounwind willreturn }
attributes #1 = { nounwind "target-cpu"="gfx1100" }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #3 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #4 = { nounwind memory(inaccessiblemem: readwrite) }
attributes #5 = { memory(inaccessiblemem: readwrite) }
attributes #6 = { nounwind }
attributes #7 = { memory(read, inaccessiblemem: readwrite) }

!0 = !{}
