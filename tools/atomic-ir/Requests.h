//===- Requests.h - Requests from flags and from a batch --------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TOOLS_REQUESTS_H
#define ATOMIC_TBLGEN_TOOLS_REQUESTS_H

#include "atomic-tblgen/Request.h"
#include "llvm/Support/CommandLine.h"
#include <deque>

namespace atomic_tblgen::tool {

/// A flag for each key of a request, and --batch, for one subcommand.
class RequestOptions {
public:
  explicit RequestOptions(llvm::cl::SubCommand &Command);

  /// Calls \p Handle on each request, with its place (`file:line: `, or
  /// nothing). Flags give a batch its defaults. Reports every bad request and
  /// every error from \p Handle, and returns the exit status.
  int forEach(llvm::function_ref<llvm::Error(const Request &, llvm::StringRef)>
                  Handle) const;

private:
  llvm::Expected<Request> readFlags() const;

  llvm::cl::opt<std::string> Batch;
  std::deque<std::string> FlagNames;
  std::vector<
      std::pair<llvm::StringRef, std::unique_ptr<llvm::cl::list<std::string>>>>
      Flags;
};

} // namespace atomic_tblgen::tool

#endif
