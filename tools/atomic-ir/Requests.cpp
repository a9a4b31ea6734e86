//===- Requests.cpp - Requests from flags and from a batch ----------------===//

#include "Requests.h"
#include "Commands.h"
#include "Core/Request/RequestKeys.h"
#include "Tool/Files.h"
#include "Tool/Program.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/LineIterator.h"

using namespace llvm;
using namespace atomic_tblgen;
using namespace atomic_tblgen::tool;
using atomic_tblgen::detail::getRequestKeys;
using atomic_tblgen::detail::RequestKey;

RequestOptions::RequestOptions(cl::SubCommand &Command)
    : Batch("batch", cl::value_desc("file"), cl::sub(Command),
            cl::desc(
                "Read a request from each line of JSON; - is standard input"),
            cl::cat(getOptionCategory())) {
  for (const RequestKey &Key : getRequestKeys()) {
    auto Add = [&](StringRef Name, cl::OptionHidden Hidden) {
      Flags.emplace_back(
          Key.Name,
          std::make_unique<cl::list<std::string>>(
              Name, cl::desc(Key.Help), cl::value_desc(Key.ValueName),
              Key.ValueName == "bool" ? cl::ValueOptional : cl::ValueRequired,
              Hidden, cl::sub(Command), cl::cat(getOptionCategory())));
    };
    Add(Key.Name, cl::NotHidden);
    if (!Key.Name.contains('_'))
      continue;
    std::string &Dashed = FlagNames.emplace_back(Key.Name);
    // NOLINTNEXTLINE(llvm-use-ranges): LLVM 19 has no such llvm::replace.
    std::replace(Dashed.begin(), Dashed.end(), '_', '-');
    Add(Dashed, cl::Hidden);
  }
}

Expected<Request> RequestOptions::readFlags() const {
  Request Asked;
  for (const auto &[Key, Flag] : Flags) {
    if (Flag->empty())
      continue;
    // A list gathers its repeats; of anything else, the last counts.
    std::string Value =
        Flag->ValueStr == "list" ? join(*Flag, ",") : (*Flag)[Flag->size() - 1];
    if (Value.empty() && Flag->ValueStr == "bool")
      Value = "true";
    if (!json::isUTF8(Value))
      return createStringError("--" + Key + " is not UTF-8 text");
    if (Error Err = Asked.set(Key, Value))
      return std::move(Err);
  }
  return Asked;
}

int RequestOptions::forEach(
    function_ref<Error(const Request &, StringRef)> Handle) const {
  Expected<Request> Defaults = readFlags();
  if (!Defaults)
    return report(Defaults.takeError());
  if (Batch.getNumOccurrences() == 0)
    return report(Handle(*Defaults, ""));

  Expected<std::unique_ptr<MemoryBuffer>> Text = readText(Batch);
  if (!Text)
    return report(Text.takeError());
  int Status = 0;
  for (line_iterator Line(**Text); !Line.is_at_end(); ++Line) {
    if (Line->trim().empty())
      continue;
    std::string Place = formatv("{0}:{1}: ", (*Text)->getBufferIdentifier(),
                                Line.line_number());
    Request Asked = *Defaults;
    Error Err = Asked.mergeJSON(*Line);
    if (!Err)
      Err = Handle(Asked, Place);
    if (Err)
      Status = report(createStringError(Place + toString(std::move(Err))));
  }
  return Status;
}
