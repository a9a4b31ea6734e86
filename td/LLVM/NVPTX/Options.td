// How users of clang make promises for NVPTX. [[clang::atomic]] does nothing here.

class FlushOption<string flag>
    : SourceOption<EveryLLVM, "clang", ignore_denormal_mode, flag>;

let Target = NVPTX in {
  let Extension = ".cu" in def : FlushOption<"-fgpu-flush-denormals-to-zero">;
  def : FlushOption<"-fdenormal-fp-math=preserve-sign">;
}
