//===- Action.h - One kind of output ----------------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_ACTION_H
#define ATOMIC_TBLGEN_GENERATOR_ACTION_H

#include "Destination.h"
#include "Model/Model.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"

namespace atomic_tblgen::generator {

/// What an action writes. None of it reaches the disk after an error.
struct Output {
  llvm::raw_ostream &OS; ///< For -o.
  FileSet Directory;     ///< For --output-dir.
  Diagnostics &Diags;
  StringRef Path; ///< What -o names.
  /// For an action that covers every release, the model of one of them.
  llvm::function_ref<std::unique_ptr<Model>(unsigned Release, bool EveryFamily)>
      LoadRelease;
};

enum class Writes { File, Directory, Either };

/// The releases that an action covers when --llvm is not given.
enum class Covers {
  OneRelease,
  EveryRelease,
  FamiliesOfEveryRelease, ///< The records of Families.td are enough for it.
};

/// An emitter registers itself by defining one of these.
struct Action {
  Action(StringRef Flag, StringRef Help, void (*Run)(const Model &, Output &),
         Writes Where = Writes::File, Covers Releases = Covers::OneRelease,
         const llvm::cl::Option *OwnFlag = nullptr);

  static std::vector<const Action *> &all();

  StringRef Flag;
  StringRef Help;
  void (*Run)(const Model &, Output &);
  Writes Where;
  Covers Releases;
  const llvm::cl::Option *OwnFlag; ///< Only actions that name it take it.
};

/// The category of every option that --help lists.
llvm::cl::OptionCategory &getOptionCategory();

/// --upstream
extern llvm::cl::opt<bool> AsUpstream;

/// Whether --output-dir is given.
bool writesDirectory();

/// The line that marks a file as ours, without a comment leader.
std::string getBanner(StringRef Flag);

} // namespace atomic_tblgen::generator

#endif
