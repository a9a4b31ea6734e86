// The classes of record, and what LLVM does on every target. It describes no
// hardware. See docs/schema.md.

#ifndef ATOMICS_SCHEMA_TD
#define ATOMICS_SCHEMA_TD

include "Schema/Types.td"
include "Schema/Operations.td"
include "Schema/Conditions.td"
include "Schema/Processors.td"
include "Schema/Rules.td"
include "Schema/Speed.td"
include "Schema/Intrinsics.td"
include "Schema/Releases.td"
include "LLVM/Releases.td"
include "Schema/Facts.td"
#ifndef ATOMICS_ONLY_FAMILIES
include "Schema/Selection.td"
include "Schema/Upstream.td"
include "Schema/Multiclasses.td"
include "Schema/Frontends.td"

include "LLVM/IR.td"
include "LLVM/Passes.td"
include "LLVM/Symptoms.td"
#endif

#endif
