//===- Matrix.h - The planner's answer to every common request --*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_EMIT_MATRIX_H
#define ATOMIC_TBLGEN_GENERATOR_EMIT_MATRIX_H

#include "Model/Model.h"
#include <tuple>

namespace atomic_tblgen::generator {

/// What a caller may give up for better code: a bit for each promise, and then
/// one for a result that is never read.
using Concessions = unsigned;

struct ConcessionInfo {
  StringRef Name;
  std::string Flag; ///< Of atomic-ir.
};

/// By bit.
std::vector<ConcessionInfo> listConcessions();

/// Stands for the processor in a reason, so that processors can share one. No
/// text from a record holds a control character.
constexpr llvm::StringLiteral ProcessorMark = "\x01";

struct Outcome {
  Concessions Needs = 0;
  VerdictKind Verdict = VerdictKind::Unsupported;
  /// Indices into Matrix::Texts.
  unsigned Instruction = 0;
  unsigned Reason = 0;
  unsigned IR = 0;
  unsigned Warnings = 0;

  bool operator<(const Outcome &R) const {
    return std::tie(Needs, Verdict, Instruction, Reason, IR, Warnings) <
           std::tie(R.Needs, R.Verdict, R.Instruction, R.Reason, R.IR,
                    R.Warnings);
  }
};

/// The first outcome whose needs are met applies. The last one needs nothing.
using Cell = llvm::SmallVector<Outcome, 2>;

struct MatrixRow {
  Operation Op;
  ValueType Type;
  StorageKind Storage;
  ScopeKind Scope;
  std::vector<unsigned> Cells; ///< By variant, an index into Matrix::Cells.
};

struct Matrix {
  std::vector<MatrixRow> Rows; ///< By operation, type, storage and scope.
  std::vector<Cell> Cells;
  std::vector<std::string> Texts; ///< The first is empty.
  StringRef Dim;                  ///< That of the requests on images.
};

/// Plans each operation on the usual types and on those that a rule names for
/// it, in each storage that threads share. If \p M has only some of \p Whole's
/// families, so have the rows, but their plans may use any.
Matrix buildMatrix(const Model &M, const Model &Whole,
                   ArrayRef<ScopeKind> Scopes, bool WithIR);

} // namespace atomic_tblgen::generator

#endif
