//===- Atomics.cpp - The C interface --------------------------------------===//

#include "atomic-tblgen-c/Atomics.h"
#include "Core/Request/RequestKeys.h"
#include "Core/Words/FindingKinds.h"
#include "Core/Words/Messages.h"
#include "atomic-tblgen/Builder.h"
#include "atomic-tblgen/Check.h"
#include "atomic-tblgen/Fix.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace atomic_tblgen;
namespace impl = atomic_tblgen::detail;

struct AtomicOpaqueRequest {
  Request Keys;
};

/// All of its text is made at once, so that threads may read it together.
struct AtomicOpaqueReport {
  struct Entry {
    std::string Whole;
    StringMap<std::string> ByKey;
  };
  std::vector<Entry> Entries;

  void add(const json::Value &Object) {
    Entry &Added = Entries.emplace_back();
    Added.Whole = formatv("{0}", Object);
    for (const auto &[Key, Value] : *Object.getAsObject()) {
      std::optional<StringRef> Text = Value.getAsString();
      Added.ByKey[Key] = Text ? Text->str() : formatv("{0}", Value).str();
    }
  }
};

static LLVMErrorRef nullArgument(StringRef Function) {
  return wrap(createStringError(Function + " was given a null argument"));
}

AtomicRequestRef AtomicCreateRequest() { return new AtomicOpaqueRequest; }

void AtomicDisposeRequest(AtomicRequestRef Request) { delete Request; }

LLVMErrorRef AtomicRequestSet(AtomicRequestRef Request, const char *Key,
                              const char *Value) {
  if (!Request || !Key || !Value)
    return nullArgument(__func__);
  if (!json::isUTF8(Value))
    return wrap(impl::makeError("{0} is not UTF-8 text", impl::quote(Key)));
  return wrap(Request->Keys.set(Key, Value));
}

LLVMErrorRef AtomicRequestMerge(AtomicRequestRef Request, const char *JSON) {
  if (!Request || !JSON)
    return nullArgument(__func__);
  return wrap(Request->Keys.mergeJSON(JSON));
}

LLVMErrorRef AtomicQuery(AtomicRequestRef Request, AtomicReportRef *Answer) {
  if (!Request || !Answer)
    return nullArgument(__func__);
  *Answer = nullptr;
  Expected<atomic_tblgen::Answer> Given = query(Request->Keys);
  if (!Given)
    return wrap(Given.takeError());
  *Answer = new AtomicOpaqueReport;
  (*Answer)->add(toJSON(*Given));
  return LLVMErrorSuccess;
}

static Expected<AtomicResult>
build(LLVMBuilderRef Builder, AtomicRequestRef Request, LLVMValueRef Address,
      ArrayRef<LLVMValueRef> Indices, LLVMValueRef Value, LLVMValueRef Compare,
      LLVMValueRef *Old, LLVMValueRef *Success) {
  AtomicOperands Operands;
  Operands.Address = unwrap(Address);
  // No index is a pointer, so one array can hold both.
  for (LLVMValueRef Each : Indices)
    if (Each && unwrap(Each)->getType()->isPointerTy())
      Operands.Pointers.push_back(unwrap(Each));
    else
      Operands.Indices.push_back(unwrap(Each));
  Operands.Val = unwrap(Value);
  Operands.Compare = unwrap(Compare);

  Expected<AtomicResult> Built =
      createAtomic(*unwrap(Builder), Request->Keys, Operands);
  if (Old)
    *Old = Built ? wrap(Built->Old) : nullptr;
  if (Success)
    *Success = Built ? wrap(Built->Success) : nullptr;
  return Built;
}

LLVMErrorRef AtomicBuild(LLVMBuilderRef Builder, AtomicRequestRef Request,
                         LLVMValueRef Address, const LLVMValueRef *Indices,
                         unsigned NumIndices, LLVMValueRef Value,
                         LLVMValueRef Compare, LLVMValueRef *Old,
                         LLVMValueRef *Success) {
  if (!Builder || !Request || (NumIndices && !Indices))
    return nullArgument(__func__);
  return wrap(build(Builder, Request, Address, {Indices, NumIndices}, Value,
                    Compare, Old, Success)
                  .takeError());
}

LLVMErrorRef
AtomicBuildWithReport(LLVMBuilderRef Builder, AtomicRequestRef Request,
                      LLVMValueRef Address, const LLVMValueRef *Indices,
                      unsigned NumIndices, LLVMValueRef Value,
                      LLVMValueRef Compare, LLVMValueRef *Old,
                      LLVMValueRef *Success, AtomicReportRef *Built) {
  if (!Builder || !Request || (NumIndices && !Indices) || !Built)
    return nullArgument(__func__);
  *Built = nullptr;
  Expected<AtomicResult> Result =
      build(Builder, Request, Address, {Indices, NumIndices}, Value, Compare,
            Old, Success);
  if (!Result)
    return wrap(Result.takeError());
  Answer Given;
  Given.Verdict = Result->Verdict;
  Given.Warnings = std::move(Result->Warnings);
  // Building does not look for a reason or for fixes.
  json::Value Keys = toJSON(Given);
  Keys.getAsObject()->erase("reason");
  Keys.getAsObject()->erase("fixes");
  *Built = new AtomicOpaqueReport;
  (*Built)->add(Keys);
  return LLVMErrorSuccess;
}

LLVMErrorTypeId AtomicGetUnsupportedErrorTypeId() {
  return UnsupportedError::classID();
}

static Expected<json::Object> parseKeys(const char *Text,
                                        ArrayRef<StringRef> Known) {
  Expected<json::Object> Keys = impl::parseObject(Text ? Text : "{}");
  if (!Keys)
    return Keys;
  for (const auto &[Key, Value] : *Keys)
    if (!is_contained(Known, StringRef(Key)))
      return impl::unknownWord("option", Key, Known);
  return Keys;
}

static Expected<EnumSet<FindingKind>> takeKinds(json::Object &Keys,
                                                StringLiteral Key) {
  std::vector<std::string> Names;
  json::Path::Root Root("the options");
  if (const json::Value *List = Keys.get(Key);
      List && !json::fromJSON(*List, Names, json::Path(Root).field(Key)))
    return Root.getError();
  Keys.erase(Key);
  return impl::parseFindingKinds(Names);
}

static Expected<CheckOptions> parseOptions(const char *Text) {
  Expected<json::Object> Keys =
      parseKeys(Text, {"cpu", "features", "llvm", "require_native", "ignore",
                       "enable", "system_code"});
  if (!Keys)
    return Keys.takeError();
  CheckOptions Options;
  if (const json::Value *Release = Keys->get("llvm")) {
    Request Asked;
    if (Error Err = Asked.set("llvm", *Release))
      return std::move(Err);
    Options.LLVM = Asked.LLVM;
  }
  if (Error Err = takeKinds(*Keys, "ignore").moveInto(Options.Ignored))
    return std::move(Err);
  if (Error Err = takeKinds(*Keys, "enable").moveInto(Options.Enabled))
    return std::move(Err);
  json::Path::Root Root("the options");
  json::Value Object = std::move(*Keys);
  json::ObjectMapper Mapper(Object, Root);
  if (!Mapper.mapOptional("cpu", Options.CPU) ||
      !Mapper.mapOptional("features", Options.Features) ||
      !Mapper.mapOptional("require_native", Options.RequireNative) ||
      !Mapper.mapOptional("system_code", Options.SystemCode))
    return Root.getError();
  return Options;
}

LLVMErrorRef AtomicCheckModule(LLVMModuleRef Module, const char *Options,
                               AtomicReportRef *Findings) {
  if (!Module || !Findings)
    return nullArgument(__func__);
  *Findings = nullptr;
  Expected<CheckOptions> Parsed = parseOptions(Options);
  if (!Parsed)
    return wrap(Parsed.takeError());
  auto Report = std::make_unique<AtomicOpaqueReport>();
  if (Error Err =
          checkModule(*unwrap(Module), *Parsed, [&](const Finding &Found) {
            Report->add(toJSON(Found));
          }))
    return wrap(std::move(Err));
  *Findings = Report.release();
  return LLVMErrorSuccess;
}

LLVMErrorRef AtomicFixModule(LLVMModuleRef Module, const char *Options,
                             AtomicReportRef *Findings) {
  if (!Module || !Findings)
    return nullArgument(__func__);
  *Findings = nullptr;
  Expected<json::Object> Keys =
      parseKeys(Options, {"cpu", "features", "llvm", "promises", "ignore"});
  Expected<EnumSet<FindingKind>> Ignored =
      Keys ? takeKinds(*Keys, "ignore") : Keys.takeError();
  // The other keys mean what a request's do.
  Request Asked;
  if (Error Err = Ignored ? Asked.merge(*Keys) : Ignored.takeError())
    return wrap(std::move(Err));
  auto Report = std::make_unique<AtomicOpaqueReport>();
  auto Add = [&](const Finding &Found) { Report->add(toJSON(Found)); };
  if (Error Err = fixModule(*unwrap(Module),
                            {Asked.CPU, Asked.Features, Asked.Promises,
                             Asked.LLVM, *Ignored},
                            Add)
                      .takeError())
    return wrap(std::move(Err));
  *Findings = Report.release();
  return LLVMErrorSuccess;
}

unsigned AtomicReportGetCount(AtomicReportRef Report) {
  return Report ? Report->Entries.size() : 0;
}

const char *AtomicReportGet(AtomicReportRef Report, unsigned Index,
                            const char *Key) {
  if (Index >= AtomicReportGetCount(Report))
    return nullptr;
  const AtomicOpaqueReport::Entry &Entry = Report->Entries[Index];
  if (!Key)
    return Entry.Whole.c_str();
  auto Found = Entry.ByKey.find(Key);
  return Found == Entry.ByKey.end() ? nullptr : Found->second.c_str();
}

void AtomicDisposeReport(AtomicReportRef Report) { delete Report; }
