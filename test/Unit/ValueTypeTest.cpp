//===- ValueTypeTest.cpp --------------------------------------------------===//

#include "Matchers.h"

using namespace atomic_tblgen;

TEST(ValueType, ReadsBothSpellings) {
  const std::pair<const char *, const char *> Pairs[] = {
      {"i8", "i8"},
      {"f16", "half"},
      {"bf16", "bfloat"},
      {"f32", "float"},
      {"f64", "double"},
      {"f128", "fp128"},
      {"p0", "ptr"},
      {"p3", "ptr addrspace(3)"},
      {"v2f16", "<2 x half>"},
      {"v1i64", "<1 x i64>"},
      {"v2p1", "<2 x ptr addrspace(1)>"}};
  for (auto [Mangling, Syntax] : Pairs) {
    EXPECT_EQ(typeOf(Mangling).getIRSyntax(), Syntax);
    EXPECT_EQ(typeOf(Syntax).getMangling(), Mangling);
  }
}

TEST(ValueType, TakesAnyCaseAndSpacing) {
  EXPECT_EQ(typeOf(" <2xHALF > ").getMangling(), "v2f16");
  EXPECT_EQ(typeOf("F32").getMangling(), "f32");
}

TEST(ValueType, SaysWhyItRefusesARealType) {
  const std::pair<const char *, const char *> Refusals[] = {
      {"<vscale x 4 x float>", "is a scalable vector"},
      {"nxv4f32", "is a scalable vector"},
      {"i65537", "limit of 65536 bits"},
      {"i99999999999", "limit of 65536 bits"},
      {"<2 x i65537>", "limit of 65536 bits"},
      {"v1025i8", "limit of 1024 elements"},
      {"<99999999999 x half>", "limit of 1024 elements"},
      {"p16777216", "address space past LLVM's last"},
      {"ptr addrspace(16777216)", "address space past LLVM's last"},
      {"x86_fp80", "a format that no GPU has"},
      {"ppc_fp128", "a format that no GPU has"},
      {"{i32, i32}", "is an aggregate"}};
  for (auto [Text, Why] : Refusals)
    EXPECT_THAT(errorOf(ValueType::parse(Text)), HasSubstr(Why)) << Text;
  EXPECT_EQ(typeOf("<1024 x i65536>").getMangling(), "v1024i65536");
}

TEST(ValueType, RefusesWhatIsNoType) {
  for (const char *Text : {"", "i0", "v0f32", "v2void", "<2 x half", "f32x",
                           "v2v2f16", "ptr addrspace(", "i-1"})
    EXPECT_THAT(errorOf(ValueType::parse(Text)), HasSubstr("unknown type"))
        << Text;
  EXPECT_THAT(errorOf(ValueType::parse("flaot")),
              HasSubstr("did you mean 'float'"));
}
