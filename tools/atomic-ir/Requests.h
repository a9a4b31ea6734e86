//===- Requests.h - Requests from flags and from a batch --------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TOOLS_REQUESTS_H
#define ATOMIC_TBLGEN_TOOLS_REQUESTS_H

#include "atomic-tblgen/Request.h"
#include "llvm/Support/CommandLine.h"
#include <deque>

namespace atomic_tblgen::tool {

/// For a command that answers a batch while it reads it.
struct BatchListener {
  /// Called before each read, which may wait. An error ends the batch.
  llvm::function_ref<llvm::Error()> BeforeRead;
  llvm::function_ref<void(size_t Line, llvm::StringRef Why)> OnBadLine;
};

/// A flag for each key of a request, and --batch, for one subcommand.
class RequestOptions {
public:
  using Handler =
      llvm::function_ref<llvm::Error(const Request &, llvm::StringRef)>;

  explicit RequestOptions(llvm::cl::SubCommand &Command);

  /// Calls \p Handle on each request, with its place (`file:line: `, or
  /// nothing). Flags give a batch its defaults. Reports every bad request and
  /// every error from \p Handle, and returns the exit status.
  int forEach(Handler Handle, const BatchListener *Listener = nullptr) const;

private:
  llvm::Expected<Request> readFlags() const;
  int readBatch(const Request &Defaults, Handler Handle,
                const BatchListener *Listener) const;

  llvm::cl::opt<std::string> Batch;
  std::deque<std::string> FlagNames;
  std::vector<
      std::pair<llvm::StringRef, std::unique_ptr<llvm::cl::list<std::string>>>>
      Flags;
};

} // namespace atomic_tblgen::tool

#endif
