//===- PropertyTest.cpp - What holds of any request -----------------------===//

#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Words/WordTable.h"
#include "Matchers.h"
#include "atomic-tblgen/Builder.h"
#include "atomic-tblgen/Check.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/ScopedPrinter.h"
#include <random>
#include <thread>

using namespace atomic_tblgen;

namespace {

/// Mostly well-formed requests, the same ones on every run.
class RandomRequests {
public:
  RandomRequests() {
    Catalog Records = Catalog::builtin();
    for (const detail::Variant &Each : detail::getTables(Records).Variants)
      if (Each.Release == Records.getDefaultLLVM())
        Variants.push_back(&Each);
  }

  ValueType type() {
    static constexpr ValueType Elements[] = {
        ValueType::Half,  ValueType::BFloat, ValueType::Float,
        ValueType::Float, ValueType::Double, ValueType::FP128};
    static constexpr unsigned Widths[] = {1,  8,  16, 24,  32, 32,
                                          32, 64, 64, 128, 256};
    static constexpr unsigned Lanes[] = {1, 2, 2, 3, 4, 8};
    ValueType Element = oneIn(8)   ? ValueType::getPointer(Engine() % 10)
                        : oneIn(2) ? pick(Elements)
                                   : ValueType::getInteger(pick(Widths));
    return oneIn(4) ? Element.getVector(pick(Lanes)) : Element;
  }

  Request next() {
    Catalog Records = Catalog::builtin();
    Request Asked;
    const detail::Variant &Which = *pick(Variants);
    Asked.CPU = detail::getTables(Records).Processors[Which.Processor].Name;
    Asked.Features = Which.Features;
    Asked.Type = type();
    if (oneIn(5)) {
      Asked.Intrinsic =
          Records.getBaseName(Engine() % Records.getNumIntrinsics());
    } else {
      Asked.Op = word<Operation>();
      Asked.Storage = word<StorageKind>();
      Asked.Dim = Asked.Storage == StorageKind::Image ? "2darray" : "";
      Asked.Plain = oneIn(6);
    }
    if (oneIn(2))
      Asked.Ordering = word<llvm::AtomicOrdering>();
    if (oneIn(6))
      Asked.FailureOrdering = word<llvm::AtomicOrdering>();
    if (oneIn(2))
      Asked.Scope = word<ScopeKind>();
    if (oneIn(6))
      Asked.CoordType = oneIn(4) ? type() : ValueType::getInteger(16);
    if (oneIn(6))
      Asked.Align = uint64_t(1) << Engine() % 6;
    Asked.Used = !oneIn(4);
    while (!oneIn(3))
      Asked.Promises.insert(word<Promise>());
    return Asked;
  }

private:
  bool oneIn(unsigned Count) { return Engine() % Count == 0; }
  template <typename RangeT> auto pick(const RangeT &All) -> decltype(All[0]) {
    return All[Engine() % std::size(All)];
  }
  template <typename EnumT> EnumT word() {
    return pick(detail::words<EnumT>()).Value;
  }

  std::vector<const detail::Variant *> Variants;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure must repeat.
  std::mt19937 Engine{20221};
};

} // namespace

static std::string printAnswer(const Request &Asked) {
  llvm::Expected<Answer> Given = query(Asked);
  return Given ? llvm::to_string(toJSON(*Given)) : toString(Given.takeError());
}

TEST(Property, ManglingRoundTrips) {
  RandomRequests Random;
  for (unsigned Count = 0; Count < 2000; ++Count) {
    ValueType Type = Random.type();
    EXPECT_EQ(typeOf(Type.getMangling()), Type);
    EXPECT_EQ(typeOf(Type.getIRSyntax()), Type);
  }
}

TEST(Property, EveryFixGivesNative) {
  RandomRequests Random;
  unsigned Fixes = 0;
  for (unsigned Count = 0; Count < 5000; ++Count) {
    Request Asked = Random.next();
    Answer Given = valueOf(query(Asked));
    EXPECT_EQ(Given.Reason.empty(), Given.Verdict == VerdictKind::Native);
    for (const Fix &Each : Given.Fixes) {
      Request Fixed = Asked;
      llvm::cantFail(Fixed.merge(Each));
      EXPECT_EQ(valueOf(query(Fixed)).Verdict, VerdictKind::Native)
          << "request " << Count << " with " << describeFix(Each);
      ++Fixes;
    }
  }
  EXPECT_GT(Fixes, 2000U);
}

TEST(Property, WhatIsAcceptedIsBuiltVerifiesAndChecksClean) {
  RandomRequests Random;
  unsigned Built = 0;
  for (unsigned Count = 0; Count < 12000; ++Count) {
    Request Asked = Random.next();
    llvm::LLVMContext Context;
    llvm::Module M("random", Context);
    std::string Error = errorOf(createAtomicFunction(M, Asked));
    ASSERT_EQ(Error == "no error",
              valueOf(query(Asked)).Verdict != VerdictKind::Unsupported)
        << "request " << Count << ": " << Error;
    Built += !M.empty();
    ASSERT_FALSE(llvm::verifyModule(M, &llvm::errs())) << llvm::to_string(M);
    if (Asked.Plain || compat::getTriple(M).isX86())
      continue;
    llvm::cantFail(checkModule(M, {}, [&](const Finding &Found) {
      EXPECT_NE(Found.Severity, SeverityKind::Error)
          << Found.Message.str() << '\n'
          << llvm::to_string(M);
    }));
  }
  EXPECT_GT(Built, 1500U);
}

TEST(Property, ConcurrentQueriesAgree) {
  RandomRequests Random;
  std::vector<std::pair<Request, std::string>> Known;
  for (unsigned Count = 0; Count < 300; ++Count) {
    Request Asked = Random.next();
    Known.emplace_back(Asked, printAnswer(Asked));
  }
  std::array<std::thread, 4> Threads;
  for (std::thread &Each : Threads)
    Each = std::thread([&] {
      for (const auto &[Asked, Expected] : Known)
        EXPECT_EQ(printAnswer(Asked), Expected);
    });
  for (std::thread &Each : Threads)
    Each.join();
}
