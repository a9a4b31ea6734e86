//===- AsmSyntaxTest.cpp - We read the assembly that we write -------------===//

#include "Analysis/AsmSyntax.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Words/WordTable.h"
#include "llvm/ADT/StringMap.h"
#include "gmock/gmock.h"

using namespace atomic_tblgen;
using namespace atomic_tblgen::detail;

/// Each case of \p Rule that an instruction can say by itself.
static std::vector<Case> listCases(const Lowering &Rule, const Subtarget &ST) {
  std::vector<Case> Cases;
  Case C;
  C.Arch = &getTarget(ST);
  C.Variant = getVariant(ST);
  C.Dim = "2d";
  C.Used = Rule.When.Results.contains(ResultUse::Used);
  C.Promises = Rule.When.Promised;
  for (const OperationInfo &Op : C.Arch->Operations)
    for (ValueType Type : Rule.When.Types)
      for (const Word<StorageKind> &Storage : words<StorageKind>())
        for (AtomicOrdering Ordering :
             {AtomicOrdering::Monotonic, Op.Op == Operation::Load
                                             ? AtomicOrdering::Acquire
                                             : AtomicOrdering::Release})
          for (ScopeKind Scope : {ScopeKind::Block, ScopeKind::Cluster,
                                  ScopeKind::Device, ScopeKind::System}) {
            C.Scope = Scope;
            Case Each =
                C.with(Op.Op).with(Type).with(Storage.Value).with(Ordering);
            if (matches(Rule.When, Each))
              Cases.push_back(Each);
          }
  return Cases;
}

TEST(AsmSyntax, ReadsEveryFormThatWeWrite) {
  Subtarget ST =
      llvm::cantFail(Catalog::builtin().getSubtarget("sm_100", "+ptx90", 22));
  const Target &Arch = getTarget(ST);
  std::vector<Lowering> Rules = Arch.Natives;
  for (const NamedInstruction &Named : Arch.NamedInstructions)
    llvm::append_range(Rules, Named.Lowerings);

  size_t Count = 0;
  for (const Lowering &Rule : Rules)
    for (const Case &C : listCases(Rule, ST)) {
      std::string Mnemonic = spell(Rule.Asm, C);
      if (Mnemonic.empty())
        continue;
      SCOPED_TRACE(Mnemonic);
      ++Count;
      std::optional<AsmMeaning> Read = readMnemonic(Arch, Mnemonic);
      ASSERT_TRUE(Read);
      EXPECT_TRUE(Read->Variants[getVariant(ST)]);
      EXPECT_EQ(Read->Op, C.Op);
      EXPECT_EQ(Read->Storage, C.Storage);
      if (treatsAsBits(C.Op))
        EXPECT_EQ(getBits(Arch, Read->Type), C.bits());
      else
        EXPECT_EQ(Read->Type, C.Type);
      // An image's instruction says neither.
      if (C.Storage != StorageKind::Image) {
        EXPECT_TRUE(Read->Ordering == C.Ordering);
        EXPECT_EQ(Read->Scope, C.Scope);
      }
    }
  EXPECT_GT(Count, 1000U);
}
