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

TEST(ValueType, RefusesWhatIsNoType) {
  for (const char *Text :
       {"", "i0", "i99999999999", "v0f32", "v2void", "<2 x half", "f32x",
        "p16777216", "v2v2f16", "ptr addrspace(", "i-1"})
    EXPECT_THAT(errorOf(ValueType::parse(Text)), HasSubstr("unknown type"))
        << Text;
  EXPECT_THAT(errorOf(ValueType::parse("flaot")),
              HasSubstr("did you mean 'float'"));
}
