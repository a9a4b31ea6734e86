//===- FindingHelp.h - Each kind of finding, for a newcomer -----*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TOOLS_FINDINGHELP_H
#define ATOMIC_TBLGEN_TOOLS_FINDINGHELP_H

#include "Core/Words/FindingKinds.h"
#include <string>

namespace atomic_tblgen::tool {

/// Why it matters, in a sentence or two.
llvm::StringRef explain(FindingKind ID);

/// What to do about it. It reads as plain text and as Markdown.
std::string getHelp(FindingKind ID);

} // namespace atomic_tblgen::tool

#endif
