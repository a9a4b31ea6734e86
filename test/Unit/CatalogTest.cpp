//===- CatalogTest.cpp ----------------------------------------------------===//

#include "Compat.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Subtarget.h"
#include "IR/AccessBuilder.h"
#include "IR/Types.h"
#include "Matchers.h"
#include "atomic-tblgen/IntrinsicIDs.h"
#include "llvm/IR/Module.h"

using namespace atomic_tblgen;
using atomic_tblgen::detail::OverloadRow;

static const Catalog Records = Catalog::builtin();

static Subtarget subtargetOf(llvm::StringRef CPU,
                             llvm::StringRef Features = "") {
  return valueOf(Records.getSubtarget(CPU, Features, 22));
}

static std::vector<ValueType>
typesOf(std::initializer_list<const char *> Names) {
  std::vector<ValueType> Types;
  for (const char *Name : Names)
    Types.push_back(typeOf(Name));
  return Types;
}

TEST(Catalog, EveryOverloadHasLLVMsNameAndType) {
  llvm::LLVMContext Context;
  llvm::Module M("overloads", Context);
  unsigned Release = Records.getDefaultLLVM();
  const std::map<unsigned, unsigned> Counts = {
      {19, 275}, {20, 333}, {21, 333}, {22, 341}};
  ASSERT_EQ(Records.getNumIntrinsics(), Counts.at(Release));
  for (IntrinsicID ID = 0; ID < Records.getNumIntrinsics(); ++ID) {
    llvm::StringRef Base = Records.getBaseName(ID);
    llvm::Intrinsic::ID Theirs = compat::lookupIntrinsicID(Base);
    ASSERT_EQ(llvm::Intrinsic::getBaseName(Theirs), Base);
    EXPECT_EQ(Records.lookupIntrinsic(Base), ID);
    const detail::Intrinsic &Info = detail::getIntrinsics(Records)[ID];
    llvm::ArrayRef<OverloadRow> Rows = detail::getTables(Records).Overloads[ID];
    ASSERT_FALSE(Rows.empty());
    for (const OverloadRow &Row : Rows) {
      llvm::ArrayRef<ValueType> Named =
          Row.Types.take_front(detail::countNamedSlots(Info, Release));
      llvm::SmallVector<ValueType> InRelease(Named);
      detail::addUnnamedTypes(Info, Release, InRelease);
      if (llvm::ArrayRef(InRelease) != Row.Types)
        continue;
      std::vector<llvm::Type *> Types;
      for (ValueType Type : Named)
        Types.push_back(detail::toIRType(Context, Type));
      std::string Name = llvm::Intrinsic::getName(Theirs, Types, &M);
      EXPECT_EQ(Name, detail::mangle(Info, Row.Types, Release));
      EXPECT_TRUE(Row.MangledName.starts_with(Name)) << Name;
      EXPECT_EQ(Records.lookupIntrinsic(Name), ID);
      EXPECT_EQ(detail::declare(M, Records, {ID, Row.Types, Name, ""})
                    ->getFunctionType(),
                llvm::Intrinsic::getType(Context, Theirs, Types))
          << Name;
    }
  }
}

TEST(Catalog, FindsAnIntrinsicInTheReleasesThatHaveIt) {
  const char *Removed = "llvm.amdgcn.global.atomic.fadd.f32.p1.f32";
  std::optional<IntrinsicID> ID = Records.lookupIntrinsic(Removed, 19);
  ASSERT_TRUE(ID);
  EXPECT_EQ(Records.getBaseName(*ID), "llvm.amdgcn.global.atomic.fadd");
  EXPECT_EQ(Records.lookupIntrinsic(Removed, 20), std::nullopt);
  const char *Added = "llvm.amdgcn.raw.buffer.atomic.sub.clamp.u32.i32";
  EXPECT_TRUE(Records.lookupIntrinsic(Added, 22));
  EXPECT_EQ(Records.lookupIntrinsic(Added, 21), std::nullopt);
}

TEST(Catalog, MissesWhatLLVMMisses) {
  for (const char *Name :
       {"", ".", "llvm.", "llvm.amdgcn.workitem.id.x",
        "llvm.amdgcn.image.atomic.swap", "llvm.amdgcn.image.atomic.swap.1dx",
        "llvm.amdgcn.raw.buffer.atomic.max.f32",
        "llvm.amdgcn.global.atomic.ordered.add.b64.i64"})
    EXPECT_EQ(Records.lookupIntrinsic(Name), std::nullopt) << Name;
  EXPECT_EQ(Records.getBaseName(9999), "");
}

TEST(Catalog, TheLongestBaseNameWins) {
  EXPECT_EQ(Records.lookupIntrinsic(
                "llvm.amdgcn.raw.buffer.atomic.sub.clamp.u32.i32", 22),
            intrinsic::amdgcn_raw_buffer_atomic_sub_clamp_u32);
  EXPECT_EQ(Records.lookupIntrinsic("llvm.amdgcn.raw.buffer.atomic.sub.i32"),
            intrinsic::amdgcn_raw_buffer_atomic_sub);
}

TEST(Subtarget, TakesAliasesTargetIDsAndAnyCase) {
  EXPECT_EQ(subtargetOf("Fiji").getCPU(), "gfx803");
  EXPECT_EQ(subtargetOf("GFX90A:sramecc-:xnack+").getFeatures(),
            "-sramecc,+xnack");
  EXPECT_EQ(subtargetOf("sm_90", " +PTX84, ").getFeatures(), "+ptx84");
  EXPECT_EQ(subtargetOf("sm_90").getTriple(), "nvptx64-nvidia-cuda");
}

TEST(Subtarget, SaysWhatIsWrong) {
  auto Error = [](const char *CPU, const char *Features = "") {
    return errorOf(Records.getSubtarget(CPU, Features, 22));
  };
  EXPECT_THAT(Error("gfx9420"), HasSubstr("did you mean 'gfx942'"));
  EXPECT_THAT(Error("sm90"), HasSubstr("did you mean 'sm_90'"));
  EXPECT_THAT(Error(""), HasSubstr("no processor is given"));
  EXPECT_THAT(Error("gfx90a:xnack"), HasSubstr("a name and then + or -"));
  EXPECT_THAT(Error("sm_90", "ptx84"), HasSubstr("must be + or -"));
  EXPECT_EQ(Error("sm_90", "+ptx70"), "no error"); // llc raises it.
  EXPECT_THAT(Error("sm_101", "+ptx90"), HasSubstr("+ptx88 or earlier"));
  EXPECT_THAT(Error("sm_90", "+ptx840"), HasSubstr("did you mean '+ptx84'"));
}

TEST(Resolve, GivesTheNameAndTheInstruction) {
  Overload Swap = valueOf(
      subtargetOf("gfx1030").resolve(intrinsic::amdgcn_image_atomic_swap_1d,
                                     typesOf({"f32", "i16", "v8i32"})));
  EXPECT_EQ(Swap.MangledName, "llvm.amdgcn.image.atomic.swap.1d.f32.i16.v8i32");
  EXPECT_EQ(Swap.Instruction, "image_atomic_swap");
}

TEST(Resolve, SaysWhyNotAndWhatWouldWork) {
  auto Refusal = [](const char *CPU, IntrinsicID ID,
                    std::initializer_list<const char *> Types) {
    return errorOf(subtargetOf(CPU).resolve(ID, typesOf(Types)));
  };
  using namespace intrinsic;
  EXPECT_EQ(
      Refusal("gfx900", amdgcn_image_atomic_fmin_1d, {"f32", "i32", "v8i32"}),
      "gfx900 has no image fmin; gfx600, gfx700, gfx1010 and gfx1030 have");
  EXPECT_EQ(Refusal("gfx942", amdgcn_raw_buffer_atomic_swap, {"f64"}),
            "there is no f64 buffer swap: use i64");
  EXPECT_EQ(Refusal("gfx908", amdgcn_raw_buffer_atomic_fadd, {"f32"}),
            "gfx908 has f32 buffer fadd only without a result");
  EXPECT_THAT(
      Refusal("gfx803", amdgcn_image_atomic_add_2d, {"i32", "i16", "v8i32"}),
      HasSubstr("no i32 image add with i16 coordinates; gfx900"));
  EXPECT_THAT(Refusal("sm_70", nvvm_atomic_cas_gen_i_cta, {"i16", "p0"}),
              HasSubstr("sm_70 with +ptx63 has"));
  EXPECT_THAT(Refusal("sm_70", amdgcn_raw_buffer_atomic_add, {"i32"}),
              HasSubstr("is an intrinsic of amdgpu"));
  EXPECT_THAT(Refusal("gfx900", amdgcn_raw_buffer_atomic_add, {}),
              HasSubstr("overloaded on 1 types, not 0"));
  EXPECT_THAT(Refusal("gfx900", 9999, {}),
              HasSubstr("no intrinsic number 9999"));
}
