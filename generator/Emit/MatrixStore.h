//===- MatrixStore.h - A matrix that holds each part once -------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_EMIT_MATRIXSTORE_H
#define ATOMIC_TBLGEN_GENERATOR_EMIT_MATRIXSTORE_H

#include "Emit/Matrix.h"
#include "llvm/ADT/StringMap.h"

namespace atomic_tblgen::generator {

/// Each function that adds a part returns its index.
class MatrixStore {
public:
  MatrixStore();

  unsigned addText(StringRef Text);
  unsigned addListing(ArrayRef<unsigned> Lines) {
    return Stored.Listings.add(Lines);
  }
  unsigned addAnswer(const MatrixAnswer &Answer);
  unsigned addCell(const Cell &Tiers);
  void addRow(MatrixRow Row) { Stored.Rows.push_back(std::move(Row)); }

  /// Adds the rows of \p Other, and what they refer to.
  void append(Matrix Other);

  Matrix take() && { return std::move(Stored); }

private:
  Matrix Stored;
  llvm::StringMap<unsigned> TextIndex;
  ListPool AnswerIndex;
  ListPool CellIndex;
};

} // namespace atomic_tblgen::generator

#endif
