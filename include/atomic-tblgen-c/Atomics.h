/*===- Atomics.h - The C interface --------------------------------*- C -*-===*\
|*                                                                            *|
|* Public. docs/c-api.md has examples.                                        *|
|*                                                                            *|
|* A function that can fail returns an LLVMErrorRef, which is null on success *|
|* and otherwise yours to consume, as with LLVMGetErrorMessage. Strings are   *|
|* UTF-8, and those that you pass are copied. Threads may call anything at    *|
|* once, provided that none changes an object, or an LLVMContext, that        *|
|* another is using.                                                          *|
|*                                                                            *|
\*===----------------------------------------------------------------------===*/

#ifndef ATOMIC_TBLGEN_C_ATOMICS_H
#define ATOMIC_TBLGEN_C_ATOMICS_H

#include "llvm-c/Error.h"
#include "llvm-c/ExternC.h"
#include "llvm-c/Types.h"

LLVM_C_EXTERN_C_BEGIN

/** The keys of one request, which are those of `atomic-ir query`. */
typedef struct AtomicOpaqueRequest *AtomicRequestRef;

/** A list of answers or findings, each with the keys that `--json` prints. */
typedef struct AtomicOpaqueReport *AtomicReportRef;

AtomicRequestRef AtomicCreateRequest(void);
void AtomicDisposeRequest(AtomicRequestRef Request);

/** Sets one key, as its flag would. After an error the request is as it was. */
LLVMErrorRef AtomicRequestSet(AtomicRequestRef Request, const char *Key,
                              const char *Value);

/** Sets every key of a JSON object, which may be one of an answer's fixes. */
LLVMErrorRef AtomicRequestMerge(AtomicRequestRef Request, const char *JSON);

/** Gives a report of one answer. `unsupported` is an answer, not an error. */
LLVMErrorRef AtomicQuery(AtomicRequestRef Request, AtomicReportRef *Answer);

/**
 * Builds the request at the builder's position, and leaves the builder after
 * it, in a new block if it built a branch. After an error the IR is as it was.
 *
 * Indices follow a descriptor: an image's coordinates, or a buffer's offset.
 * The further operands of an intrinsic or an instruction, such as a barrier's
 * pointer, stand among them too.
 * Value is null for a load, Compare for all but a cmpxchg, and every operand
 * for a fence. Old and Success may be null, and are set to null where there is
 * no such result.
 */
LLVMErrorRef AtomicBuild(LLVMBuilderRef Builder, AtomicRequestRef Request,
                         LLVMValueRef Address, const LLVMValueRef *Indices,
                         unsigned NumIndices, LLVMValueRef Value,
                         LLVMValueRef Compare, LLVMValueRef *Old,
                         LLVMValueRef *Success);

/**
 * The same, and gives a report of one entry, with the "verdict" and any
 * "warnings" of what was built. Built is set to null after an error.
 */
LLVMErrorRef
AtomicBuildWithReport(LLVMBuilderRef Builder, AtomicRequestRef Request,
                      LLVMValueRef Address, const LLVMValueRef *Indices,
                      unsigned NumIndices, LLVMValueRef Value,
                      LLVMValueRef Compare, LLVMValueRef *Old,
                      LLVMValueRef *Success, AtomicReportRef *Built);

/** The type of the error for a well-formed request that has no correct code. */
LLVMErrorTypeId AtomicGetUnsupportedErrorTypeId(void);

/**
 * Gives a report of the module's findings. Options is null, or a JSON object
 * with any of "cpu", "features", "llvm", "require_native", "system_code", and
 * the lists of ids "ignore" and "enable".
 */
LLVMErrorRef AtomicCheckModule(LLVMModuleRef Module, const char *Options,
                               AtomicReportRef *Findings);

/**
 * Replaces each atomic and fence that llc would get wrong. Options is null, or
 * a JSON object with any of "cpu", "features", "llvm", "promises" (a list) and
 * "ignore" (a list of ids). Findings gets a "note" for each change, and an
 * "error" for each atomic that cannot be mended. After an LLVMErrorRef the
 * module is as it was, unless the error says that the changed module does not
 * verify.
 */
LLVMErrorRef AtomicFixModule(LLVMModuleRef Module, const char *Options,
                             AtomicReportRef *Findings);

unsigned AtomicReportGetCount(AtomicReportRef Report);

/**
 * The value of one key of an entry: a string as it is, anything else as JSON.
 * With a null key, the whole entry as JSON. Returns null if there is no such
 * entry or key. The report owns the result.
 */
const char *AtomicReportGet(AtomicReportRef Report, unsigned Index,
                            const char *Key);

void AtomicDisposeReport(AtomicReportRef Report);

LLVM_C_EXTERN_C_END

#endif
