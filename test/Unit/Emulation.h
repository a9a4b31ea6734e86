//===- Emulation.h - Running the builder's code on the host -----*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TEST_UNIT_EMULATION_H
#define ATOMIC_TBLGEN_TEST_UNIT_EMULATION_H

#include "Matchers.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include <atomic>
#include <thread>

constexpr unsigned NumThreads = 4;
constexpr unsigned Rounds = 200003;

/// Values travel as their bits. A cmpxchg sets bit 63 of the result on success.
using Atomic = uint64_t (*)(void *Address, uint64_t Val, uint64_t Compare);
constexpr uint64_t Succeeded = uint64_t(1) << 63;

class Emulation : public testing::Test {
protected:
  Emulation();

  /// For a processor of WordMachine.td. The operand is \p Constant, if given.
  Atomic compile(const std::string &Pairs,
                 llvm::Type *(*GetType)(llvm::LLVMContext &),
                 std::optional<uint64_t> Constant = std::nullopt);
  template <unsigned Bits> Atomic compile(const std::string &Pairs) {
    return compile(Pairs, [](llvm::LLVMContext &Context) -> llvm::Type * {
      return llvm::Type::getIntNTy(Context, Bits);
    });
  }

  /// Lets the code call \p Function by that name.
  template <typename T> void define(llvm::StringRef Name, T *Function) {
    llvm::cantFail(JIT->getMainJITDylib().define(llvm::orc::absoluteSymbols(
        {{JIT->mangleAndIntern(Name),
          {llvm::orc::ExecutorAddr::fromPtr(Function),
           llvm::JITSymbolFlags::Callable}}})));
  }

  /// The last step before a function is compiled.
  virtual void adapt(llvm::Function &) {}

  std::string CPU = "words";

private:
  std::unique_ptr<llvm::orc::LLJIT> JIT;
  unsigned Count = 0;
};

/// Runs \p Body on each thread, once all have started.
template <typename BodyT> void contend(BodyT Body) {
  std::atomic<unsigned> Started = 0;
  std::array<std::thread, NumThreads> Threads;
  for (unsigned Index = 0; Index < NumThreads; ++Index)
    Threads[Index] = std::thread([&, Index] {
      for (++Started; Started < NumThreads;)
        std::this_thread::yield();
      Body(Index);
    });
  for (std::thread &Each : Threads)
    Each.join();
}

inline uint32_t bitsOf(float Value) { return llvm::bit_cast<uint32_t>(Value); }

#endif
