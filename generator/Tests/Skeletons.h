//===- Skeletons.h - Tests in the shape of LLVM's own -----------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_TESTS_SKELETONS_H
#define ATOMIC_TBLGEN_GENERATOR_TESTS_SKELETONS_H

#include "Tests/AcceptanceFile.h"

namespace atomic_tblgen::generator {

struct Skeleton {
  std::string Name; ///< Without `.ll`.
  std::string Text;
};

/// \p Calls in files for update_llc_test_checks.py to complete. Each RUN line
/// of a file compiles all of it, so there is one for each set of processors.
std::vector<Skeleton> printSkeletons(const Model &M, const FamilyInfo &Family,
                                     const AcceptanceFile &Calls);

} // namespace atomic_tblgen::generator

#endif
