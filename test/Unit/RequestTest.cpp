//===- RequestTest.cpp ----------------------------------------------------===//

#include "Matchers.h"

using namespace atomic_tblgen;

static std::string errorOfJSON(llvm::StringRef Text) {
  return errorOf(Request().mergeJSON(Text));
}

TEST(Request, ReadsJSONValuesAndTheirText) {
  Request Typed;
  ASSERT_EQ(errorOf(Typed.mergeJSON(R"({"used": false, "align": 8, "dim": null,
      "promises": ["no_remote_memory"], "elementwise": true, "scope": "CTA"})")),
            "no error");
  for (const Request &Asked :
       {Typed, requestOf("used=FALSE align=8 elementwise=true "
                         "promises=No_Remote_Memory scope=workgroup")}) {
    EXPECT_FALSE(Asked.Used);
    EXPECT_EQ(Asked.Align, 8U);
    EXPECT_EQ(Asked.Scope, ScopeKind::Block);
    EXPECT_EQ(Asked.Promises,
              (PromiseSet{Promise::NoRemoteMemory, Promise::Elementwise}));
  }
}

TEST(Request, NamesTheNearestWord) {
  EXPECT_THAT(errorOfJSON(R"({"orderng": 1})"),
              HasSubstr("did you mean 'ordering'"));
  EXPECT_THAT(errorOfJSON(R"({"op": "umx"})"),
              HasSubstr("did you mean 'umax'"));
  EXPECT_THAT(errorOfJSON(R"({"scope": "agnet"})"),
              HasSubstr("did you mean 'agent'"));
  EXPECT_THAT(errorOfJSON(R"({"scope": "wave"})"),
              HasSubstr("did you mean 'wavefront'"));
  EXPECT_THAT(errorOfJSON(R"({"promises": ["no_remote"]})"),
              HasSubstr("did you mean 'no_remote_memory'"));
}

TEST(Request, RefusesAValueOfTheWrongKind) {
  EXPECT_THAT(errorOfJSON(R"({"cpu": 942})"),
              HasSubstr("'cpu' must be a string, not 942"));
  EXPECT_THAT(errorOfJSON(R"({"used": 1})"), HasSubstr("true or false"));
  EXPECT_THAT(errorOfJSON(R"({"align": 3})"), HasSubstr("a power of two"));
  EXPECT_THAT(errorOfJSON(R"({"align": -4})"), HasSubstr("a power of two"));
  EXPECT_THAT(errorOfJSON(R"({"options": [1]})"),
              HasSubstr("a list of strings"));
  EXPECT_THAT(errorOfJSON("[]"), HasSubstr("must be a JSON object"));
}

TEST(Request, TakesAWholeNumberHoweverItIsWritten) {
  for (llvm::StringRef Number :
       {"16", "16.0", "1.6e1", R"("16.0")", R"("0x10")"}) {
    Request Asked;
    std::string Text = (R"({"align": )" + Number + R"(, "llvm": )" + Number +
                        R"(, "immediates": {"index": )" + Number + "}}")
                           .str();
    ASSERT_EQ(errorOf(Asked.mergeJSON(Text)), "no error");
    EXPECT_EQ(Asked.Align, 16U);
    EXPECT_EQ(Asked.LLVM, 16U);
    EXPECT_EQ(Asked.Immediates.at("index"), 16U);
  }
  EXPECT_THAT(errorOfJSON(R"({"align": 4.5})"), HasSubstr("not 4.5"));
  EXPECT_THAT(errorOfJSON(R"({"llvm": "22.1"})"), HasSubstr("a major version"));
  EXPECT_THAT(errorOfJSON(R"({"immediates": "index=1.5"})"),
              HasSubstr("a whole number"));
}

TEST(Request, HasLimits) {
  EXPECT_THAT(errorOfJSON(std::string(70000, ' ')),
              HasSubstr("longer than 65536"));
  EXPECT_THAT(errorOfJSON(std::string(60000, '[')), HasSubstr("256 brackets"));
}

TEST(Request, IsUnchangedByAFailedMerge) {
  Request Asked = requestOf("cpu=gfx900");
  EXPECT_NE(errorOf(Asked.mergeJSON(R"({"cpu": "sm_90", "op": "?"})")),
            "no error");
  EXPECT_EQ(Asked.CPU, "gfx900");
}

TEST(Request, ShowsControlCharactersAsText) {
  EXPECT_THAT(errorOfJSON(R"({"op": "a\nb\u001b"})"),
              HasSubstr("'a\\x0Ab\\x1B'"));
}
