//===- NameHashTest.cpp - Lookup at every word and block boundary ---------===//

#include "atomic-tblgen/Catalog.h"
#include "gtest/gtest.h"

using namespace atomic_tblgen;
using namespace atomic_tblgen::detail;

namespace {

/// A catalog of nothing but names.
class Names {
public:
  Names(std::vector<std::string> All, bool Overloaded)
      : Texts(std::move(All)), Buckets(16) {
    for (const std::string &Name : Texts) {
      Intrinsic &Row = Rows.emplace_back();
      Row.Name = Name;
      Row.Slots = ArrayRef(&Slot, Overloaded);
      uint64_t Bucket = hashName(Name);
      while (Buckets[Bucket % Buckets.size()])
        ++Bucket;
      Buckets[Bucket % Buckets.size()] = Rows.size();
      Tables.NameLengths |= uint64_t(1) << Name.size() % 64;
    }
    Tables.Intrinsics = Rows;
    Tables.NumInDefault = Rows.size();
    Tables.NameHash = Buckets;
  }

  std::optional<IntrinsicID> lookup(const std::string &Name) const {
    return Catalog(Tables, NoOverloads).lookupIntrinsic(Name);
  }

private:
  std::vector<std::string> Texts;
  std::vector<uint32_t> Buckets;
  std::vector<Intrinsic> Rows;
  TypeSlot Slot{};
  IntrinsicTables Tables{};
  OverloadTables NoOverloads{};
};

} // namespace

static std::string nameOfLength(size_t Length) {
  std::string Name = "llvm.t.";
  Name.resize(Length, 'a');
  return Name;
}

TEST(NameHashTest, LongestBaseNameWinsAtAnyLength) {
  for (size_t Length = 8; Length < 200; ++Length)
    for (size_t More : {1, 7, 63, 64}) {
      std::string Short = nameOfLength(Length);
      std::string Long = Short + "." + std::string(More, 'b');
      SCOPED_TRACE(Long);
      Names Both({Short, Long}, /*Overloaded=*/true);
      EXPECT_EQ(Both.lookup(Short), 0U);
      EXPECT_EQ(Both.lookup(Short + ".i32"), 0U);
      EXPECT_EQ(Both.lookup(Long + "b"), 0U);
      EXPECT_EQ(Both.lookup(Long), 1U);
      EXPECT_EQ(Both.lookup(Long + ".v2f16.p1"), 1U);
      EXPECT_EQ(Both.lookup(Short + "a"), std::nullopt);
      EXPECT_EQ(Both.lookup(Short + "\xae"), std::nullopt); // '.' | 0x80
      EXPECT_EQ(Both.lookup(Short.substr(0, Length - 1)), std::nullopt);
    }
}

TEST(NameHashTest, OnlyAnOverloadedNameTakesASuffix) {
  Names Fixed({nameOfLength(20)}, /*Overloaded=*/false);
  EXPECT_EQ(Fixed.lookup(nameOfLength(20)), 0U);
  EXPECT_EQ(Fixed.lookup(nameOfLength(20) + ".i32"), std::nullopt);
}

TEST(NameHashTest, ReadsNothingBeforeAShortName) {
  // The length, 68, shares its bit with the dot after "llvm".
  Names Long({nameOfLength(68)}, /*Overloaded=*/true);
  for (size_t Length = 0; Length < 20; ++Length)
    EXPECT_EQ(Long.lookup(nameOfLength(Length)), std::nullopt);
}
