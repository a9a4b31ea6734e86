//===- Parser.h - Reading records with TableGen's parser --------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_PARSER_H
#define ATOMIC_TBLGEN_GENERATOR_PARSER_H

#include <string>
#include <vector>

namespace llvm {
class RecordKeeper;
} // namespace llvm

namespace atomic_tblgen::generator {

struct ParserInput {
  std::string File; ///< `-` is standard input.
  /// Where the file and its includes are looked for, if not found as given.
  /// After these come the file's own directory, and the records that are
  /// installed.
  std::vector<std::string> Directories;
  std::vector<std::string> Macros;
  bool WarnOnUnusedTemplateArgs;
};

/// Prints any errors, and returns true if there were some. The files that it
/// has read stay in TableGen's `SrcMgr`, for diagnostics and the depfile.
bool parseRecords(ParserInput Input, const char *Argv0,
                  llvm::RecordKeeper &Records);

} // namespace atomic_tblgen::generator

#endif
