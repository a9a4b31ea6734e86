//===- Tests.h - Choosing what the generated tests try ----------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_TESTS_H
#define ATOMIC_TBLGEN_GENERATOR_TESTS_H

#include "Tests/AcceptanceFile.h"
#include "Tests/RefusalFile.h"

namespace atomic_tblgen::generator {

/// Every legal overload of a family.
AcceptanceFile testOverloads(const Model &M, const FamilyInfo &Family);

/// A sample of each kind of call that a family's records refuse.
RefusalFile testRefusals(const Model &M, const FamilyInfo &Family);

/// What the builder writes for an operation, wherever that is one access.
AcceptanceFile testRules(const Model &M, unsigned Target, Operation Op);

/// A bare instruction for each fault that leaves no code.
RefusalFile testFaults(const Model &M, unsigned Target);

} // namespace atomic_tblgen::generator

#endif
