//===- Matrix.h - The planner's answer to every common request --*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_EMIT_MATRIX_H
#define ATOMIC_TBLGEN_GENERATOR_EMIT_MATRIX_H

#include "Emit/Concessions.h"
#include "Emit/ListPool.h"
#include "Model/Model.h"

namespace atomic_tblgen::generator {

// These stand for the processor in an answer, so that processors can share one.
// No text from a record holds a control character.
constexpr llvm::StringLiteral SubtargetMark = "\x01"; ///< With its features.
constexpr llvm::StringLiteral ProcessorMark = "\x02"; ///< Its name alone.

/// What LLVM does to a bare instruction, beyond making it slow.
enum class Harm : uint8_t {
  None,
  Weakens, ///< The code compiles, and does less than was asked.
  Fails,   ///< IR has the instruction, and llc gives no code for it.
};

struct MatrixAnswer {
  VerdictKind Verdict = VerdictKind::Unsupported;
  Harm Done = Harm::None;
  /// Indices into Matrix::Texts.
  unsigned Instruction = 0;
  unsigned Reason = 0;
  unsigned Warnings = 0;
  unsigned Kinds = 0;  ///< The IDs of those warnings.
  unsigned Losses = 0; ///< The IDs of those by which it is weakened.
};

/// Its fields in turn.
llvm::SmallVector<unsigned, 8> flatten(const MatrixAnswer &Answer);

struct Tier {
  Concessions Needs = 0;
  unsigned Answer = 0; ///< An index into Matrix::Answers.
  unsigned IR = 0;     ///< An index into Matrix::Listings.
};

/// In the order of listThresholds: the last outcome whose needs are met
/// applies, and the first needs nothing.
using Cell = llvm::SmallVector<Tier, 2>;

/// The fields of each tier in turn.
llvm::SmallVector<unsigned, 24> flatten(const Cell &Tiers);

struct MatrixRow {
  Operation Op;
  ValueType Type;
  StorageKind Storage;
  ScopeKind Scope;
  AtomicOrdering Ordering;
  /// By column, indices into Matrix::Cells.
  std::vector<unsigned> Cells{};
  std::vector<unsigned> PlainCells{};
};

struct Matrix {
  std::vector<MatrixRow>
      Rows; ///< By operation, type, storage, scope and ordering.
  std::vector<Cell> Cells;
  std::vector<MatrixAnswer> Answers;
  /// The lines of some IR, as indices into Texts. The first is empty.
  ListPool Listings;
  std::vector<std::string> Texts; ///< The first is empty.
  StringRef Dim;                  ///< That of the requests on images.
};

struct MatrixOptions {
  std::vector<Subtarget> Columns; ///< Of the model with every family.
  std::vector<ScopeKind> Scopes;
  std::vector<AtomicOrdering> Orderings = {
      AtomicOrdering::SequentiallyConsistent};
  Concessions Offered = 0;
  bool WithIR = false;
  bool WithPlain = false;
};

/// Plans each operation on the usual types and on those that a rule names for
/// it, in each storage that threads share. If \p M has only some of \p Whole's
/// families, so have the rows, but their plans may use any.
Matrix buildMatrix(const Model &M, const Model &Whole,
                   const MatrixOptions &Options);

} // namespace atomic_tblgen::generator

#endif
