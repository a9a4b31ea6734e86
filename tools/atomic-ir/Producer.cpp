//===- Producer.cpp - What wrote a module ---------------------------------===//

#include "Producer.h"
#include "Input/Bitcode.h"
#include "Input/TooNew.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"

using namespace llvm;
using namespace atomic_tblgen::detail;

namespace atomic_tblgen::tool {

/// A front end that does not say which LLVM it has. Its module may hold
/// clang's name too, from a device library.
static std::string findFrontEnd(StringRef Text) {
  StringRef Name = Text.split("producer: \"").second.split('"').first;
  if (Name.contains("lang version "))
    return "";
  // rustc calls itself clang in debug info, so its own name is in llvm.ident.
  if (StringRef Rest = Text.split("= !{!\"rustc version ").second;
      !Rest.empty())
    return "rustc " + Rest.take_front(Rest.find_first_of(" \"")).str();
  return Name.starts_with("clang") ? "" : Name.str();
}

Producer findProducer(MemoryBufferRef IR) {
  if (!isBitcode(IR))
    if (std::string Name = findFrontEnd(IR.getBuffer()); !Name.empty())
      return {Name, std::nullopt};
  if (std::optional<unsigned> Writer = findWriter(IR))
    return {"LLVM " + utostr(*Writer), Writer};
  if (!isBitcode(IR))
    return {};
  return {expectedToOptional(getBitcodeProducerString(IR)).value_or(""),
          std::nullopt};
}

} // namespace atomic_tblgen::tool
