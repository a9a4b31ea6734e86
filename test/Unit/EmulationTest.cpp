//===- EmulationTest.cpp - Running our loops on host threads --------------===//

#include "Emulation.h"
#include "llvm/ADT/StringSwitch.h"
#include <cmath>

using namespace atomic_tblgen;

static uint8_t reference(llvm::StringRef Op, uint8_t Old, uint8_t Val) {
  return llvm::StringSwitch<int>(Op)
      .Case("xchg", Val)
      .Case("store", Val)
      .Case("add", Old + Val)
      .Case("sub", Old - Val)
      .Case("and", Old & Val)
      .Case("nand", ~(Old & Val))
      .Case("or", Old | Val)
      .Case("xor", Old ^ Val)
      .Case("max", std::max(int8_t(Old), int8_t(Val)))
      .Case("min", std::min(int8_t(Old), int8_t(Val)))
      .Case("umax", std::max(Old, Val))
      .Case("umin", std::min(Old, Val))
      .Case("uinc_wrap", Old >= Val ? 0 : Old + 1)
      .Case("udec_wrap", Old == 0 || Old > Val ? Val : Old - 1)
      .Case("usub_cond", Old >= Val ? Old - Val : Old)
      .Case("usub_sat", Old >= Val ? Old - Val : 0);
}

// Each thread owns one byte of a word, so it knows what that byte must hold,
// however hard the others fight for the word.
TEST_F(Emulation, BytesOfOneWordDoNotDisturbEachOther) {
  std::vector<std::pair<llvm::StringRef, Atomic>> Ops;
  for (const char *Op :
       {"xchg", "store", "add", "sub", "and", "nand", "or", "xor", "max", "min",
        "umax", "umin", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat"})
    Ops.emplace_back(Op, compile<8>(std::string("op=") + Op));

  alignas(8) std::array<uint8_t, 12> Memory;
  Memory.fill(0xa5);
  contend([&](unsigned Thread) {
    uint8_t Expected = 0xa5;
    uint32_t Noise = Thread + 1;
    for (unsigned Round = 0; Round < Rounds; ++Round) {
      Noise = Noise * 1664525 + 1013904223;
      auto [Name, Run] = Ops[(Noise >> 16) % Ops.size()];
      uint8_t Val = Noise >> 24;
      uint64_t Old = Run(&Memory[4 + Thread], Val, 0);
      ASSERT_TRUE(Name == "store" || Old == Expected) << Name.str();
      Expected = reference(Name, Expected, Val);
    }
  });
  for (unsigned Outside : {0, 1, 2, 3, 8, 9, 10, 11})
    EXPECT_EQ(Memory[Outside], 0xa5);
}

TEST_F(Emulation, NoAdditionToASharedHalfWordIsLost) {
  Atomic Add = compile<16>("op=add ordering=monotonic");
  alignas(4) std::array<uint16_t, 2> Memory = {0x1234, 0};
  contend([&](unsigned Thread) {
    for (unsigned Round = 0; Round < Rounds; ++Round)
      Add(&Memory[1], Thread + 1, 0);
  });
  EXPECT_EQ(Memory[0], 0x1234);
  EXPECT_EQ(Memory[1], uint16_t(Rounds * (1 + 2 + 3 + 4)));
}

TEST_F(Emulation, OnlyItsOwnByteFailsAnExchange) {
  Atomic Exchange = compile<8>("op=cmpxchg");
  alignas(4) std::array<uint8_t, 4> Memory = {};
  contend([&](unsigned Thread) {
    for (unsigned Round = 0; Round < Rounds; ++Round) {
      uint8_t Held = Round;
      ASSERT_EQ(Exchange(&Memory[Thread], 0, uint8_t(Held + 1)), Held);
      ASSERT_EQ(Exchange(&Memory[Thread], uint8_t(Held + 1), Held),
                Held | Succeeded);
    }
  });
}

TEST_F(Emulation, WrappingIncrementHandsOutEachSlotInTurn) {
  constexpr unsigned Slots = 7;
  Atomic Increment = compile<32>("op=uinc_wrap");
  uint32_t Next = 0;
  std::array<std::atomic<unsigned>, Slots> Taken = {};
  contend([&](unsigned) {
    for (unsigned Round = 0; Round < Rounds; ++Round)
      ++Taken.at(Increment(&Next, Slots - 1, 0));
  });
  constexpr unsigned Total = Rounds * NumThreads;
  EXPECT_EQ(Next, Total % Slots);
  for (unsigned Slot = 0; Slot < Slots; ++Slot)
    EXPECT_EQ(Taken[Slot], Total / Slots + (Slot < Total % Slots));
}

TEST_F(Emulation, FloatMinAndMaxOrderNaNAndSignedZero) {
  auto Apply = [](Atomic Run, float Old, float Val) {
    EXPECT_EQ(Run(&Old, bitsOf(Val), 0) >> 32, 0U);
    return Old;
  };
  for (bool IsMin : {true, false}) {
    Atomic Number =
        compile(IsMin ? "op=fmin" : "op=fmax", llvm::Type::getFloatTy);
    Atomic Strict =
        compile(IsMin ? "op=fminimum" : "op=fmaximum", llvm::Type::getFloatTy);
    EXPECT_EQ(Apply(Number, NAN, 2), 2);
    EXPECT_EQ(Apply(Number, 2, NAN), 2);
    EXPECT_TRUE(std::isnan(Apply(Number, NAN, NAN)));
    EXPECT_EQ(Apply(Number, -0.0F, 0.0F), 0);
    EXPECT_TRUE(std::isnan(Apply(Strict, NAN, 2)));
    EXPECT_TRUE(std::isnan(Apply(Strict, 2, NAN)));
    EXPECT_EQ(bitsOf(Apply(Strict, -0.0F, 0.0F)), bitsOf(IsMin ? -0.0F : 0.0F));
    EXPECT_EQ(bitsOf(Apply(Strict, 0.0F, -0.0F)), bitsOf(IsMin ? -0.0F : 0.0F));
  }
}

// Once a thread has offered a value, no later old value may be above it.
TEST_F(Emulation, NoFloatMinimumIsLost) {
  Atomic Min = compile("op=fmin", llvm::Type::getFloatTy);
  float Lowest = NAN;
  contend([&](unsigned Thread) {
    float Offered = -float(Thread);
    Min(&Lowest, bitsOf(Offered), 0);
    for (unsigned Round = 1; Round < Rounds; ++Round) {
      float Next = -float(Round * NumThreads + Thread);
      Min(&Lowest, bitsOf(NAN), 0);
      ASSERT_LE(llvm::bit_cast<float>(uint32_t(Min(&Lowest, bitsOf(Next), 0))),
                Offered);
      Offered = Next;
    }
  });
  EXPECT_EQ(Lowest, -float(Rounds * NumThreads - 1));
}

TEST_F(Emulation, AVectorIsAddedWholeOrByElement) {
  auto Pair = [](llvm::LLVMContext &Context) -> llvm::Type * {
    return llvm::FixedVectorType::get(llvm::Type::getFloatTy(Context), 2);
  };
  for (const char *Pairs : {"op=fadd", "op=fadd elementwise=true align=4"}) {
    Atomic Add = compile(Pairs, Pair);
    alignas(8) std::array<float, 2> Sums = {};
    contend([&](unsigned) {
      for (unsigned Round = 0; Round < Rounds; ++Round)
        Add(Sums.data(), bitsOf(1) | uint64_t(bitsOf(-2)) << 32, 0);
    });
    EXPECT_THAT(Sums, testing::ElementsAre(Rounds * NumThreads,
                                           -2.0F * Rounds * NumThreads));
  }
}
