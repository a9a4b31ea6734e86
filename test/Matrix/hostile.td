// Text from records stays text in the Markdown and on the page.

// REQUIRES: chromium
// RUN: rm -rf %t && atomic-tblgen --gen-docs --target=amdgpu --llvm=22 %s --output-dir %t
// RUN: FileCheck %s --check-prefix=MARKDOWN < %t/matrix.md
// RUN: %{browse} %t/matrix.html %s | FileCheck %s --check-prefix=PAGE

// Half a character is refused.
// RUN: not atomic-tblgen --gen-docs -DCUT %s 2>&1 | grep "'Title' must be one line"

include "Atomics.td"

#ifdef CUT
defvar Hostile = !substr("é", 0, 1);
#else
defvar Hostile = [{</script><img src=x><!-- &lt; *a* [b](c) | `d` "é\ $&}];
#endif

def : Family<Hostile, "odd", xor, Fixed,
  [PointerForm<"global.atomic.{stem}", [PointerOperand<p1>, DataOperand], []>],
  [Lowering<[i64], "global_atomic_odd">]>;

let Target = AMDGPU, Ops = [xor], Types = [i64] in def : Limit<Hostile>;

// MARKDOWN: unsupported: \</script\>\<img src=x\>\<\!-- \&lt; \*a\* \[b\](c) \| \`d\` "é\\ \$\&
// MARKDOWN: ### Intrinsics: \</script\>\<img src=x\>\<\!-- \&lt; \*a\* \[b\](c) \|

// DO: open #cpu=gfx1200&op=xor&type=i64
// DO: look open intrinsics images
// PAGE: open.ours.Reason: </script><img src=x><!-- &lt; *a* [b](c) | `d` "é\ $&{{$}}
// PAGE: llvm.amdgcn.global.atomic.odd: </script><img src=x><!-- &lt; *a* [b](c) | `d` "é\ $&{{$}}
// PAGE: images: 0

// So does a reader's text, typed or in a link.
// DO: set {"cpu": "<img/src=x>"}
// DO: look notices images
// PAGE: No processor is called "<img/src=x>" in LLVM 22.
// PAGE: images: 0
// DO: open #type=<img/src=x>&op=<img/src=x>
// DO: look notices status images
// PAGE: Unknown type "<img/src=x>".
// PAGE: matches "<img/src=x>".
// PAGE: images: 0
