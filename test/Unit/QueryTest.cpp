//===- QueryTest.cpp ------------------------------------------------------===//
//
// What the planner chooses. The sweep shows that llc agrees with it.
//
//===----------------------------------------------------------------------===//

#include "atomic-tblgen/Query.h"
#include "Matchers.h"

using namespace atomic_tblgen;
using testing::Contains;
using testing::ElementsAre;

/// The answers below are those for LLVM 22, whichever one we are built with.
static Request requestFor22(const std::string &Pairs) {
  return requestOf("llvm=22 " + Pairs);
}

static Answer answerTo(const std::string &Pairs) {
  return valueOf(query(requestFor22(Pairs)));
}

/// "native atom.add.u32".
static std::string outcomeOf(const std::string &Pairs) {
  Answer Given = answerTo(Pairs);
  return (getName(Given.Verdict) + " " +
          (Given.Instruction.empty() ? Given.Reason : Given.Instruction))
      .str();
}

static std::vector<std::string> fixesOf(const std::string &Pairs) {
  std::vector<std::string> Fixes;
  for (const Fix &Each : answerTo(Pairs).Fixes)
    Fixes.push_back(describeFix(Each));
  return Fixes;
}

TEST(Query, AMDGPUNeedsTheFewestPromises) {
  const std::string Add = " op=fadd type=f32 storage=global";
  EXPECT_EQ(outcomeOf("cpu=gfx942" + Add), "emulated global_atomic_cmpswap");
  EXPECT_EQ(outcomeOf("cpu=gfx942 scope=agent" + Add),
            "native global_atomic_add_f32");
  EXPECT_THAT(fixesOf("cpu=gfx942" + Add),
              ElementsAre("promises=no_fine_grained_memory",
                          "promises=no_remote_memory", "scope=device",
                          "cpu=gfx1250"));
  EXPECT_EQ(fixesOf("cpu=gfx90a" + Add).front(),
            "promises=no_fine_grained_memory,ignore_denormal_mode");
  EXPECT_THAT(
      fixesOf(
          "cpu=gfx908 promises=no_fine_grained_memory,ignore_denormal_mode" +
          Add),
      Contains("used=false"));
}

TEST(Query, SubtractsByAdding) {
  EXPECT_EQ(outcomeOf("cpu=gfx90a op=sub type=i32 storage=global"),
            "native global_atomic_add");
  EXPECT_EQ(outcomeOf("cpu=sm_80 op=fsub type=f64"),
            "native atom.acquire.sys.add.f64");
}

TEST(Query, RoutesAroundCrashes) {
  EXPECT_EQ(outcomeOf("cpu=gfx900 op=xchg type=f64 storage=buffer"),
            "native buffer_atomic_swap_x2");
  EXPECT_EQ(outcomeOf("cpu=gfx1100 op=usub_sat type=i32 storage=shared"),
            "emulated ds_cmpstore_rtn_b32");
  EXPECT_EQ(outcomeOf("cpu=gfx900 op=fmin type=f32 storage=image dim=2D"),
            "emulated image_atomic_cmpswap");
  EXPECT_THAT(outcomeOf("cpu=gfx942 op=add type=i32 storage=image dim=2d"),
              HasSubstr("unsupported gfx942 has no i32 add on images"));
}

TEST(Query, NVPTXKeepsOrderingAndScope) {
  EXPECT_EQ(
      outcomeOf("cpu=sm_80 op=umax type=i32 scope=block ordering=monotonic"),
      "native atom.relaxed.cta.max.u32");
  EXPECT_EQ(
      outcomeOf("cpu=sm_80 op=add type=i64 scope=cluster ordering=acq_rel"),
      "native atom.acq_rel.gpu.add.u64");
  EXPECT_EQ(outcomeOf("cpu=sm_60 op=add type=i32"), "native atom.sys.add.u32");
  EXPECT_EQ(outcomeOf("cpu=sm_52 op=add type=i32"),
            "unsupported atomics have no system scope before sm_60");
}

TEST(Query, NVPTXFlushesDenormalsOnlyWithLeave) {
  const std::string Add =
      "cpu=sm_86 op=fadd type=f32 scope=device ordering=monotonic ";
  EXPECT_EQ(outcomeOf(Add + "storage=global"),
            "emulated atom.relaxed.gpu.global.cas.b32");
  EXPECT_EQ(outcomeOf(Add + "storage=shared"), "native atom.shared.add.f32");
  EXPECT_EQ(fixesOf(Add).front(), "promises=ignore_denormal_mode");
}

TEST(Query, VectorsAreAtomicPerElementOnlyWithLeave) {
  const std::string Add =
      " op=fadd storage=global promises=ignore_denormal_mode ";
  EXPECT_EQ(
      outcomeOf("cpu=sm_90 features=+ptx81 type=v4f32 elementwise=true" + Add),
      "native atom.acquire.sys.global.add.v4.f32");
  EXPECT_EQ(outcomeOf("cpu=sm_90 features=+ptx84 type=v4f32" + Add),
            "emulated atom.acquire.sys.global.cas.b128");
  EXPECT_THAT(answerTo("cpu=sm_80 type=v4f32 elementwise=true" + Add).Reason,
              HasSubstr("one atomic for each of 4 pieces of f32"));
  EXPECT_THAT(answerTo("cpu=sm_90 type=v4f32 elementwise=true" + Add).Reason,
              HasSubstr("on global memory needs sm_90 with +ptx81"));
  EXPECT_THAT(answerTo("cpu=sm_80 type=v3f32 elementwise=true" + Add).Reason,
              HasSubstr("3 pieces of f32"));
}

TEST(Query, WideAtomicsNameTheirPTXVersion) {
  const std::string Swap = "cpu=sm_90 op=xchg type=i128";
  EXPECT_THAT(answerTo(Swap).Reason, HasSubstr("8.4"));
  EXPECT_THAT(fixesOf(Swap), ElementsAre("features=+ptx84"));
  EXPECT_THAT(fixesOf(Swap + " scope=device"), ElementsAre("features=+ptx83"));
  EXPECT_THAT(
      fixesOf("cpu=sm_80 op=xchg type=i128"),
      ElementsAre("type=i64", "cpu=sm_90 features=+ptx84", "cpu=sm_100"));
}

TEST(Query, RefusesWhatHasNoMeaning) {
  EXPECT_EQ(outcomeOf("cpu=sm_80 op=fadd type=i32"),
            "unsupported fadd takes floating-point values, not i32");
  EXPECT_EQ(outcomeOf("cpu=sm_80 op=load type=i32 ordering=release"),
            "unsupported a load cannot be release");
  EXPECT_THAT(
      outcomeOf("cpu=sm_80 op=cmpxchg type=i32 failure_ordering=acq_rel"),
      HasSubstr("unsupported a failed cmpxchg"));
  EXPECT_THAT(outcomeOf("cpu=sm_80 op=add type=i24"),
              HasSubstr("power of two"));
  EXPECT_EQ(outcomeOf("cpu=sm_80 op=add type=i32 storage=buffer"),
            "unsupported sm_80 has no buffer storage");
  EXPECT_THAT(fixesOf("cpu=sm_80 op=add type=i64 align=4"),
              ElementsAre("align=8"));
}

TEST(Query, PlainWarnsOfWhatIsLost) {
  std::vector<FindingKind> Lost;
  for (const Warning &Each :
       answerTo("cpu=sm_90 op=add type=i32 plain=true").Warnings)
    Lost.push_back(Each.ID);
  EXPECT_THAT(Lost,
              ElementsAre(FindingKind::OrderingLost, FindingKind::ScopeLost));
  EXPECT_THAT(fixesOf("cpu=gfx900 op=xchg type=f64 storage=buffer plain=true"),
              Contains("plain=false"));
}

TEST(Query, AnIntrinsicIsThatOneOrNothing) {
  const std::string Min =
      " intrinsic=llvm.amdgcn.image.atomic.fmin.1d type=float";
  EXPECT_EQ(answerTo("cpu=gfx1030 coord_type=i16" + Min).MangledName,
            "llvm.amdgcn.image.atomic.fmin.1d.f32.i16.v8i32");
  EXPECT_EQ(answerTo("cpu=gfx900" + Min).Verdict, VerdictKind::Unsupported);
  EXPECT_THAT(
      fixesOf("cpu=gfx900" + Min),
      ElementsAre("cpu=gfx1010", "cpu=gfx1030", "cpu=gfx600", "cpu=gfx700"));
  EXPECT_THAT(
      outcomeOf("cpu=sm_80 intrinsic=llvm.nvvm.atomic.add.gen.i.cta.i32.p0 "
                "scope=device"),
      HasSubstr("works at block scope only"));
}

TEST(Query, AMalformedRequestIsAnError) {
  auto Error = [](const char *Pairs) {
    return errorOf(query(requestFor22(Pairs)));
  };
  EXPECT_THAT(Error("cpu=gfx900 type=i32"), HasSubstr("needs an 'op'"));
  EXPECT_THAT(Error("cpu=gfx900 op=add"), HasSubstr("needs a 'type'"));
  EXPECT_THAT(Error("cpu=gfx900 op=add type=i32 storage=image"),
              HasSubstr("needs a 'dim'"));
  EXPECT_THAT(Error("cpu=gfx900 op=add type=i32 dim=1d"),
              HasSubstr("'image' only"));
  EXPECT_THAT(Error("cpu=gfx900 intrinsic=llvm.amdgcn.image.atomic.swp.1d.i32"),
              HasSubstr("did you mean 'llvm.amdgcn.image.atomic.swap.1d'"));
  EXPECT_THAT(Error("cpu=gfx900 "
                    "intrinsic=llvm.amdgcn.raw.buffer.atomic.add.i32 type=i64"),
              HasSubstr("disagrees"));
  EXPECT_THAT(Error("cpu=gfx90a intrinsic=llvm.amdgcn.global.atomic.fadd"),
              HasSubstr("has been removed from LLVM; ask for atomicrmw fadd"));
  EXPECT_THAT(Error("cpu=sm_80 call=atomicadd"),
              HasSubstr("need a 'frontend'"));
  EXPECT_THAT(Error("cpu=sm_80 frontend=clang options=remote op=add type=i32"),
              HasSubstr("did you mean 'remote_memory'"));
}

TEST(Query, FortranResolvesByArgumentType) {
  const std::string Fortran =
      "cpu=sm_90 features=+ptx81 frontend=CUDA-Fortran ";
  EXPECT_EQ(outcomeOf(Fortran + "call=AtomicAdd type=float"),
            "native atom.acquire.sys.add.f32");
  EXPECT_EQ(outcomeOf(Fortran + "call=atomiccas type=double"),
            "native atom.acq_rel.sys.cas.b64");
  EXPECT_EQ(outcomeOf(Fortran + "call=atomicaddreal4x4 type=[4xfloat]"),
            "native atom.acquire.sys.global.add.v4.f32");
  EXPECT_EQ(outcomeOf(Fortran + "call=atomicand type=i64"),
            "unsupported atomicand takes i32, not i64");
  EXPECT_THAT(
      fixesOf("cpu=gfx942 frontend=cuda-fortran call=atomicadd type=f64"),
      testing::Not(Contains("type=i64")));
}
