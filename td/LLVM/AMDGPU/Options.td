// How users of clang make promises for AMDGPU.

class AtomicOption<Promise promise, string flag>
    : SourceOption<Since21, "clang", promise, flag, "clang::atomic">;

let Target = AMDGPU in {
  let Ops = RMWOps in {
    def : AtomicOption<no_fine_grained_memory, "-fno-atomic-fine-grained-memory">;
    def : AtomicOption<no_remote_memory, "-fno-atomic-remote-memory">;
    def : AtomicOption<ignore_denormal_mode, "-fatomic-ignore-denormal-mode">;
  }
  let Ops = FloatOps in
    foreach promise = [no_fine_grained_memory, ignore_denormal_mode] in
      def : SourceOption<Before20, "clang", promise, "-munsafe-fp-atomics">;
}
