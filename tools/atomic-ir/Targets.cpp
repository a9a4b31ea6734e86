//===- Targets.cpp - The flags that say what a module is for --------------===//

#include "Targets.h"
#include "Core/Catalog/Subtarget.h"
#include "Records.h"
#include "atomic-tblgen/Request.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace atomic_tblgen::tool {

ProcessorOptions::ProcessorOptions(cl::SubCommand &Command)
    : CPU("cpu", cl::value_desc("name"),
          cl::desc("The processor; by default each function's target-cpu"),
          cl::sub(Command), cl::cat(getOptionCategory())),
      Features("features", cl::value_desc("list"), cl::desc("As llc's -mattr"),
               cl::sub(Command), cl::cat(getOptionCategory())) {}

ReleaseOption::ReleaseOption(cl::SubCommand &Command, StringRef Name,
                             StringRef Help)
    : Text(Name, cl::value_desc("major"), cl::desc(Help), cl::sub(Command),
           cl::cat(getOptionCategory())) {}

Expected<std::optional<unsigned>> ReleaseOption::get() const {
  if (!Text.getNumOccurrences())
    return std::nullopt;
  Request Asked;
  if (Error Err = Asked.set("llvm", json::fixUTF8(Text)))
    return std::move(Err);
  if (Error Err = detail::checkRelease(getRecords(), *Asked.LLVM))
    return std::move(Err);
  return Asked.LLVM;
}

std::string ReleaseOption::describeDoubt(StringRef File,
                                         const Producer &Wrote) const {
  unsigned Default = getRecords().getDefaultLLVM();
  if (Text.getNumOccurrences() || Wrote.Name.empty() ||
      Wrote.Release == Default)
    return "";
  return formatv("'{0}': {1} wrote this, but it is judged for LLVM {2}; "
                 "name the release that will compile it with --{3}",
                 File, Wrote.Name, Default, Text.ArgStr);
}

} // namespace atomic_tblgen::tool
