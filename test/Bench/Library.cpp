//===- Library.cpp - Lookup, resolution and building, beside LLVM's -------===//
//
// Each benchmark goes round all overloads of the catalog, in a shuffled order.
//
//===----------------------------------------------------------------------===//

#include "Bench.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Overloads.h"
#include "Core/Catalog/Subtarget.h"
#include "IR/Types.h"
#include "atomic-tblgen/Builder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include <cstring>
#include <random>

using namespace llvm;
using benchmark::RegisterBenchmark;
using benchmark::State;

namespace atomic_tblgen::bench {
namespace {

/// One overload, as each side wants it.
struct Call {
  std::string Name;
  std::string Misspelt;
  IntrinsicID ID;
  SmallVector<ValueType, 4> Types;
  const Subtarget *Has;
  const Subtarget *Lacks;

  Intrinsic::ID LLVMID;
  SmallVector<Type *, 4> LLVMTypes;
  SmallVector<Value *, 8> Args;
};

/// LLVM's way of looking up a name, with only our names to search: pick the
/// target's sorted names, then narrow them by one binary search for each word.
class BinarySearch {
public:
  explicit BinarySearch(Catalog Records) {
    for (IntrinsicID ID = 0; ID < Records.getNumIntrinsics(); ++ID) {
      StringRef Name = Records.getBaseName(ID);
      if (Targets.empty() || Targets.back().first != getTarget(Name))
        Targets.emplace_back(getTarget(Name), std::vector<const char *>());
      Targets.back().second.push_back(Name.data());
    }
  }

  const char *lookup(StringRef Name) const;

private:
  static constexpr StringLiteral Prefix = "llvm.";

  static StringRef getTarget(StringRef Name) {
    return Name.substr(Prefix.size()).split('.').first;
  }

  std::vector<std::pair<StringRef, std::vector<const char *>>> Targets;
};

struct Inputs {
  Inputs();
  Call describe(IntrinsicID ID, const detail::OverloadRow &Row);

  Catalog Records = Catalog::builtin();
  BinarySearch Sorted{Records};
  LLVMContext Context;
  Module Empty{"empty", Context};
  std::mt19937 Random{1}; // NOLINT(bugprone-random-generator-seed)
  std::vector<Subtarget> Subtargets;
  std::vector<Call> Calls;
};

} // namespace

const char *BinarySearch::lookup(StringRef Name) const {
  StringRef Target = getTarget(Name);
  auto Table = partition_point(
      Targets, [&](const auto &Each) { return Each.first < Target; });
  if (Table == Targets.end() || Table->first != Target)
    return nullptr;

  ArrayRef<const char *> Range = Table->second;
  for (size_t From = Prefix.size() + Target.size(); From < Name.size();) {
    size_t To = std::min(Name.find('.', From + 1), Name.size());
    auto [First, Last] = std::equal_range(
        Range.begin(), Range.end(), Name.data(),
        [&](const char *L, const char *R) {
          return std::strncmp(L + From, R + From, To - From) < 0;
        });
    if (First == Last)
      break;
    Range = {First, Last};
    From = To;
  }
  bool Found = Name.consume_front(Range.front()) &&
               (Name.empty() || Name.front() == '.');
  return Found ? Range.front() : nullptr;
}

Call Inputs::describe(IntrinsicID ID, const detail::OverloadRow &Row) {
  Call C{};
  C.Name = Row.MangledName;
  C.ID = ID;
  C.Types.assign(Row.Types.begin(), Row.Types.end());
  for (const Subtarget &ST : Subtargets)
    if (ST.tryResolve(ID, C.Types, /*Used=*/false))
      C.Has = &ST;
    else if (!C.Lacks)
      C.Lacks = &ST;

  // One wrong letter, anywhere in the base name.
  do {
    C.Misspelt = C.Name;
    size_t Skipped = strlen("llvm.");
    size_t Letters = Records.getBaseName(ID).size() - Skipped;
    C.Misspelt[Skipped + Random() % Letters] = 'a' + Random() % 26;
  } while (Intrinsic::lookupIntrinsicID(C.Misspelt) ||
           Records.lookupIntrinsic(C.Misspelt));

  C.LLVMID = Intrinsic::lookupIntrinsicID(C.Name);
  for (ValueType Type : C.Types)
    C.LLVMTypes.push_back(detail::toIRType(Context, Type));
  FunctionType *Signature = Intrinsic::getType(Context, C.LLVMID, C.LLVMTypes);
  for (Type *Parameter : Signature->params())
    if (Parameter->isMetadataTy())
      C.Args.push_back(MetadataAsValue::get(Context, MDNode::get(Context, {})));
    else
      C.Args.push_back(Constant::getNullValue(Parameter));
  return C;
}

Inputs::Inputs() {
  const detail::OverloadTables &Tables = detail::getTables(Records);
  // The peer knows only the intrinsics of its own release.
  for (unsigned Target = 0; Target < Tables.Targets.size(); ++Target)
    append_range(Subtargets, detail::getRepresentatives(
                                 Records, Target, Records.getDefaultLLVM()));
  for (IntrinsicID ID = 0; ID < Records.getNumIntrinsics(); ++ID)
    for (const detail::OverloadRow &Row : Tables.Overloads[ID])
      Calls.push_back(describe(ID, Row));
  llvm::shuffle(Calls.begin(), Calls.end(), Random);
}

/// Times \p Work, which must return true for every call.
template <typename WorkT>
static void addCycle(const char *Name, Inputs &In, WorkT Work) {
  RegisterBenchmark(Name, [&In, Work](State &S) {
    uint64_t Before = countAllocations();
    bool Right = true;
    while (S.KeepRunningBatch(In.Calls.size()))
      for (const Call &C : In.Calls)
        Right &= Work(C);
    uint64_t Made = countAllocations() - Before;
    S.counters[Allocations] = double(Made) / double(S.iterations());
    if (!Right)
      S.SkipWithError("a wrong answer");
  });
}

/// Times \p Build in a module that already declares every overload.
template <typename BuildT>
static void addBuilding(const char *Name, Inputs &In, BuildT Build) {
  RegisterBenchmark(Name, [&In, Build](State &S) {
    Module M("bench", In.Context);
    for (const Call &C : In.Calls)
      Intrinsic::getOrInsertDeclaration(&M, C.LLVMID, C.LLVMTypes);
    IRBuilder<> B(In.Context);
    while (S.KeepRunningBatch(In.Calls.size())) {
      S.PauseTiming();
      auto *F =
          cast<Function>(M.getOrInsertFunction("f", B.getVoidTy()).getCallee());
      F->deleteBody();
      B.SetInsertPoint(BasicBlock::Create(In.Context, "", F));
      S.ResumeTiming();
      for (const Call &C : In.Calls)
        Build(B, C);
    }
    if (M.size() != In.Calls.size() + 1)
      S.SkipWithError("not one declaration for each overload");
  });
}

static void addLookup(std::vector<Goal> &Goals, Inputs &In) {
  addCycle("lookup/hit", In, [&In](const Call &C) {
    return In.Records.lookupIntrinsic(C.Name) == C.ID;
  });
  addCycle("lookup/hit/llvm", In, [](const Call &C) {
    return Intrinsic::lookupIntrinsicID(C.Name) == C.LLVMID;
  });
  addCycle("lookup/hit/our-names", In, [&In](const Call &C) {
    return In.Sorted.lookup(C.Name) != nullptr;
  });

  addCycle("lookup/miss", In, [&In](const Call &C) {
    return !In.Records.lookupIntrinsic(C.Misspelt);
  });
  addCycle("lookup/miss/llvm", In, [](const Call &C) {
    return !Intrinsic::lookupIntrinsicID(C.Misspelt);
  });
  addCycle("lookup/miss/our-names", In,
           [&In](const Call &C) { return !In.Sorted.lookup(C.Misspelt); });

  for (std::string Ours : {"lookup/hit", "lookup/miss"}) {
    Goals.push_back({Ours, Ours + "/llvm", Demand::TimesFaster, 5});
    Goals.push_back({Ours, Ours + "/our-names", Demand::TimesFaster, 3});
  }
}

static void addResolution(std::vector<Goal> &Goals, Inputs &In) {
  addCycle("resolve/hit", In, [](const Call &C) {
    std::optional<Overload> Found = C.Has->tryResolve(C.ID, C.Types, false);
    return Found && Found->MangledName.size() == C.Name.size();
  });
  addCycle("resolve/miss", In, [](const Call &C) {
    return !C.Lacks->tryResolve(C.ID, C.Types, false);
  });
  addCycle("resolve/llvm", In, [&In](const Call &C) {
    return Intrinsic::getName(C.LLVMID, C.LLVMTypes, &In.Empty).size() ==
           C.Name.size();
  });

  for (const char *Ours : {"resolve/hit", "resolve/miss"}) {
    Goals.push_back({Ours, "resolve/llvm", Demand::TimesFaster, 5});
    Goals.push_back({Ours, "resolve/llvm", Demand::Allocation, 0});
  }
}

static void addBuilders(std::vector<Goal> &Goals, Inputs &In) {
  addBuilding("build", In, [](IRBuilder<> &B, const Call &C) {
    cantFail(createIntrinsicCall(B, *C.Has->tryResolve(C.ID, C.Types, false),
                                 C.Args));
  });
  addBuilding("build/llvm", In, [](IRBuilder<> &B, const Call &C) {
    B.CreateIntrinsic(C.LLVMID, C.LLVMTypes, C.Args);
  });
  Goals.push_back({"build", "build/llvm", Demand::TimesFaster, 2});
}

void addLibraryBenchmarks(std::vector<Goal> &Goals) {
  static Inputs In;
  addLookup(Goals, In);
  addResolution(Goals, In);
  addBuilders(Goals, In);
}

} // namespace atomic_tblgen::bench
