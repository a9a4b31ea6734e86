// Where llc leaves out a wait that an ordering needs on AMDGPU.

// The operand for vmcnt(0), with the other counters at their largest.
defvar VmcntZero = 0xF70;
def AwaitVectorMemory
    : WaitGuard<"llvm.amdgcn.s.waitcnt", i32, VmcntZero, "s_waitcnt">;
def AwaitLoads : WaitGuard<"llvm.amdgcn.s.wait.loadcnt", i16, 0, "s_wait_loadcnt">;
def AwaitStores
    : WaitGuard<"llvm.amdgcn.s.wait.storecnt", i16, 0, "s_wait_storecnt">;
def AwaitStoresGFX10 : AsmWaitGuard<"s_waitcnt_vscnt null, 0x0">;

// The operands for lgkmcnt(0), with the other counters at their largest.
class AwaitLGKM<int operand>
    : WaitGuard<"llvm.amdgcn.s.waitcnt", i32, operand, "s_waitcnt">;
def AwaitLDSGFX6 : AwaitLGKM<0xC07F>;
def AwaitLDSGFX11 : AwaitLGKM<0xFC07>;
def AwaitLDS : WaitGuard<"llvm.amdgcn.s.wait.dscnt", i16, 0, "s_wait_dscnt">;

// This fence gives no instruction. It keeps earlier stores ahead of later loads in
// the optimizer, which a release and an acquire alone would not.
def KeepSeqCst : FenceGuard<seq_cst, [thread]>;

// llc does not count a write-back as outstanding, and so drops the wait for it.
// Only after a release fence is there room for ours, so we split one off.
multiclass DroppedWait<list<int> llvm, string writeBack, WaitGuard wait> {
  defvar Why = "llc drops the wait after " # writeBack # ", so the release may be "
               "seen before the data";
  let Name = "no-wait-after-write-back", Unless = [wait_kept],
      IfUnsure = "llc may drop the wait after " # writeBack # ", and the release may "
                 "then be seen before the data" in {
    let Ops = [fence], Orderings = [release], After = [wait] in
      def : Fault<OrderingLost, llvm, Why>;
    let Ops = [fence], Orderings = [acq_rel, seq_cst] in
      def : Fault<OrderingLost, llvm, Why>;
    let Ops = UpdateOps # [store], Orderings = ReleasingOrderings in
      def : Fault<OrderingLost, llvm, Why>;
  }

  let Paths = [selected], LLVM = llvm in {
    let Ops = UpdateOps # [store] in
      def : Sequence<release, monotonic, before = release>;
    let Ops = UpdateOps # [fence] in
      def : Sequence<acq_rel, acquire, before = release>;
    let Between = [KeepSeqCst] in {
      let Ops = UpdateOps # [fence] in
        def : Sequence<seq_cst, acquire, before = release>;
      let Ops = [store] in def : Sequence<seq_cst, monotonic, before = release>;
    }
  }
}

let Target = AMDGPU in {

// One compute unit keeps its accesses in order, so a workgroup there needs no wait.
let Ops = AcquiringOps # [store], Storages = Cached # [shared] in {
  let Scopes = PastWorkgroup in def : AwaitsAccesses<EveryLLVM>;
  let Scopes = [block] in {
    let Requires = [ThreadgroupSplit] in def : AwaitsAccesses<EveryLLVM>;
    let Requires = [GFX10Plus], Excludes = [CUMode] in def : AwaitsAccesses<EveryLLVM>;
    let Requires = [CUMode] in def : AwaitsAccesses<Since22>;
  }
}
// So it does before GFX10 but for gfx90a and GFX9.4, where nothing below asks.
let Requires = [GFX11Plus] in def : AwaitsAtBarrier<Before22>;
def : WaitIntrinsic<EveryLLVM, "llvm.amdgcn.s.wait">;
let Excludes = [GFX10Plus] in def : StoreWait<EveryLLVM, AwaitVectorMemory.Intrinsic>;
let Requires = [GFX12Plus] in def : StoreWait<EveryLLVM, AwaitStores.Intrinsic>;

let Storages = [generic, global, buffer] in {
  let Scopes = [system], Requires = [L2WriteBack] in
    defm : DroppedWait<Before23, "buffer_wbl2", AwaitVectorMemory>;
  let Scopes = [cluster, device], Requires = [L2WriteBack, DeviceWriteBack] in
    defm : DroppedWait<Before23, "buffer_wbl2", AwaitVectorMemory>;
  let Scopes = [system], Requires = [GFX12Plus] in
    defm : DroppedWait<Before21, "global_wb", AwaitStores>;
}

// Another wave of the workgroup may go on to release these accesses to the device.
// A release at device scope is just the waits.
class NoWait<list<Circumstance> unless = []>
    : Fault<OrderingLost, Before22,
            "in CU mode llc does not wait for earlier accesses at workgroup scope"> {
  let Name = "no-wait-in-cu-mode";
  let IfUnsure = What # ", and one may still be in flight";
  let Unless = unless # [nothing_in_flight];
}
multiclass NoWaitInCUMode<list<Operation> releasing = ReleasingOps,
                          list<Circumstance> unless = []> {
  let Ops = releasing, Orderings = ReleasingOrderings in def : NoWait<unless>;
  let Ops = [load], Orderings = [seq_cst] in def : NoWait<unless>;
}
let Requires = [CUMode], Before = [FenceGuard<release, [device]>] in {
  let Storages = [generic, global], Scopes = [block] in defm : NoWaitInCUMode;
  let Storages = [buffer], Scopes = [block] in {
    defm : NoWaitInCUMode<UpdateOps # [fence]>;
    // From GFX12 on, it waits before any volatile buffer store.
    let Ops = [store], Orderings = ReleasingOrderings in {
      let Excludes = [GFX12Plus] in def : NoWait;
      let Requires = [CUMode, GFX12Plus] in def : NoWait<[volatile_access]>;
    }
  }
  // llc narrows the scope of an LDS access to the workgroup.
  let Storages = [shared], Scopes = PastWave in
    defm : NoWaitInCUMode<UpdateOps # [store], [one_address_space]>;
}

// llc deletes a needless wait when it first comes to it, before it has seen the rest of
// the loop. It keeps one that the IR spells out. See llvm-project pull request 220357.
class WaitLostInLoop<Circumstance written, Guard wait>
    : Fault<OrderingLost, EveryLLVM,
            "llc may not wait here for the stores of the loop's previous round"> {
  let Name = "no-wait-in-loop";
  let Orderings = ReleasingOrderings;
  let Given = [written];
  let Before = [wait];
  let Uncertain = true;
}
// A generic atomic and the one that the optimizer makes of it must meet the same record.
// Otherwise its pointer is hidden.
multiclass StoresLostInLoop<Guard wait> {
  let Ops = [fence], Storages = Cached in def : WaitLostInLoop<last_round_in_flight, wait>;
  let Ops = UpdateOps # [store] in {
    let Storages = Cached # [shared], Unless = [one_address_space] in
      def : WaitLostInLoop<last_round_in_flight, wait>;
    let Storages = Cached, Given = [last_round_in_flight, one_address_space] in
      def : WaitLostInLoop<last_round_in_flight, wait>;
  }
}
// After a write-back, the wait is kept or is ours already.
let Excludes = [GFX10Plus] in {
  let Scopes = [block], Requires = [ThreadgroupSplit] in
    defm : StoresLostInLoop<AwaitVectorMemory>;
  let Ops = ReleasingOps, Storages = Cached in {
    let Scopes = [cluster, device], Excludes = [GFX10Plus, DeviceWriteBack] in
      def : WaitLostInLoop<last_round_in_flight, AwaitVectorMemory>;
    let Scopes = [system], Excludes = [GFX10Plus, L2WriteBack] in
      def : WaitLostInLoop<last_round_in_flight, AwaitVectorMemory>;
  }
}
let Scopes = PastWave in {
  let Requires = [GFX10Plus], Excludes = [GFX12Plus] in
    defm : StoresLostInLoop<AwaitStoresGFX10>;
  let Requires = [GFX12Plus], Scopes = [block, cluster, device] in
    defm : StoresLostInLoop<AwaitStores>;

  let Ops = ReleasingOps, Unless = [one_address_space] in {
    let Excludes = [GFX11Plus] in def : WaitLostInLoop<last_round_in_shared, AwaitLDSGFX6>;
    let Requires = [GFX11Plus], Excludes = [GFX12Plus] in
      def : WaitLostInLoop<last_round_in_shared, AwaitLDSGFX11>;
    let Requires = [GFX12Plus] in def : WaitLostInLoop<last_round_in_shared, AwaitLDS>;
  }
}
let Scopes = [system], Requires = [UnorderedCacheControl] in
  defm : StoresLostInLoop<AwaitStores>;

// llvm-project pull request 175865 adds these waits.
let Storages = Cached, Scopes = [device, system], Requires = [UnorderedCacheControl] in {
  let Name = "no-wait-before-write-back", Ops = ReleasingOps,
      Orderings = ReleasingOrderings, Before = [AwaitLoads, AwaitStores],
      Unless = [nothing_in_flight],
      IfUnsure = "an earlier access may still be in flight, and llc does not wait for "
                 "it before global_wb" in
    def : Fault<OrderingLost, Before23,
                "llc does not wait for earlier accesses before global_wb">;
  let Name = "no-wait-after-invalidate", Ops = AcquiringOps,
      Orderings = AcquiringOrderings, After = [AwaitLoads],
      Unless = [no_access_exposed],
      IfUnsure = "llc does not wait for global_inv, so a later access may pass it" in
    def : Fault<OrderingLost, Before23, "llc does not wait for global_inv">;
}

} // Target = AMDGPU
