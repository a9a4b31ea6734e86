// [[clang::atomic(...)]] and -f[no-]atomic-*.

class ClangOption<string word, Promise promise, bit makes> {
  defvar flag = "atomic-" # !subst("_", "-", word);
  list<Option> Both = [
    Option<[word, "-f" # flag], promise, makes>,
    Option<["no_" # word, "-fno-" # flag], promise, !not(makes)>
  ];
}

def Clang : Frontend<"clang"> {
  let Promises = [no_remote_memory, no_fine_grained_memory];
  let Options =
      ClangOption<"remote_memory", no_remote_memory, false>.Both #
      ClangOption<"fine_grained_memory", no_fine_grained_memory, false>.Both #
      ClangOption<"ignore_denormal_mode", ignore_denormal_mode, true>.Both;
  // The options say what each atomicrmw is tagged with, and only fadd takes the
  // denormal tag.
  let KeepsOperation = true;
}
