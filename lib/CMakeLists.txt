# Core without a catalog, which the generator shares.
add_library(AtomicCoreObjects OBJECT
  Core/Words/FindingKinds.cpp
  Core/Words/Messages.cpp
  Core/Words/Operations.cpp
  Core/Words/Printable.cpp
  Core/Words/Sentence.cpp
  Core/Words/ValueType.cpp
  Core/Words/Words.cpp
  Core/Catalog/Lookup.cpp
  Core/Catalog/Overloads.cpp
  Core/Catalog/Rules.cpp
  Core/Catalog/Subtarget.cpp
  Core/Request/Frontends.cpp
  Core/Request/Goal.cpp
  Core/Request/Immediates.cpp
  Core/Request/Parameters.cpp
  Core/Request/Refusal.cpp
  Core/Request/Request.cpp
  Core/Plan/Access.cpp
  Core/Plan/Alternatives.cpp
  Core/Plan/Barriers.cpp
  Core/Plan/Diagnosis.cpp
  Core/Plan/Exposure.cpp
  Core/Plan/InlineAsm.cpp
  Core/Plan/Method.cpp
  Core/Plan/Named.cpp
  Core/Plan/Plan.cpp
  Core/Plan/Planner.cpp
  Core/Plan/Prediction.cpp
  Core/Plan/Query.cpp
  Core/Plan/Shortcuts.cpp)
atomic_tblgen_configure(AtomicCoreObjects)

add_library(AtomicToolObjects OBJECT
  Tool/Files.cpp Tool/Program.cpp Tool/Text.cpp)
atomic_tblgen_configure(AtomicToolObjects)
target_compile_definitions(AtomicToolObjects PRIVATE
  ATOMIC_TBLGEN_VERSION="${PROJECT_VERSION}")

set(tables "${PROJECT_BINARY_DIR}/include/atomic-tblgen/Detail")
atomic_tblgen("${tables}/AtomicIntrinsics.inc" ../td/Families.td
              --gen-intrinsic-tables)
atomic_tblgen("${tables}/AtomicOverloads.inc" ../td/Atomics.td --gen-overloads)

add_library(AtomicCore STATIC
  Core/Catalog/Builtin.cpp
  "${tables}/AtomicIntrinsics.inc"
  "${tables}/AtomicOverloads.inc"
  $<TARGET_OBJECTS:AtomicCoreObjects>)
add_library(atomic-tblgen::Core ALIAS AtomicCore)
atomic_tblgen_configure(AtomicCore)
target_include_directories(AtomicCore PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>")
target_include_directories(AtomicCore SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${LLVM_INCLUDE_DIRS}>")
target_link_libraries(AtomicCore PUBLIC ${ATOMIC_TBLGEN_LLVM_SUPPORT})

# From a plan to IR, which the generator shares.
add_library(AtomicBuilderObjects OBJECT
  IR/AccessBuilder.cpp
  IR/Arithmetic.cpp
  IR/Blocks.cpp
  IR/FastPathBuilder.cpp
  IR/Field.cpp
  IR/FunctionBuilder.cpp
  IR/GuardBuilder.cpp
  IR/JointRetryBuilder.cpp
  IR/Location.cpp
  IR/MethodBuilder.cpp
  IR/NewerIR.cpp
  IR/PlanBuilder.cpp
  IR/Types.cpp)
atomic_tblgen_configure(AtomicBuilderObjects)

add_library(AtomicIRObjects OBJECT
  IR/Builder.cpp
  IR/Modules.cpp
  IR/Operands.cpp
  IR/Origin.cpp
  Input/AsmText.cpp
  Input/Assembly.cpp
  Input/Bitcode.cpp
  Input/Containers.cpp
  Input/Crashes.cpp
  Input/Dialect.cpp
  Input/LibraryCalls.cpp
  Input/ModuleReader.cpp
  Input/Search.cpp
  Input/SiteNames.cpp
  Input/Tokens.cpp
  Input/TooNew.cpp
  Analysis/Advice.cpp
  Analysis/AsmJudge.cpp
  Analysis/AsmReader.cpp
  Analysis/AsmSyntax.cpp
  Analysis/AtomicFacts.cpp
  Analysis/Audience.cpp
  Analysis/BareBarriers.cpp
  Analysis/Clobbers.cpp
  Analysis/Escapes.cpp
  Analysis/Fenced.cpp
  Analysis/Fences.cpp
  Analysis/FlowOrder.cpp
  Analysis/Forecast.cpp
  Analysis/Guards.cpp
  Analysis/HandLoops.cpp
  Analysis/InFlight.cpp
  Analysis/InstructionText.cpp
  Analysis/Judge.cpp
  Analysis/LastRound.cpp
  Analysis/Libraries.cpp
  Analysis/Locks.cpp
  Analysis/LoopRegion.cpp
  Analysis/LoopUpdate.cpp
  Analysis/Names.cpp
  Analysis/Neighbours.cpp
  Analysis/Phrases.cpp
  Analysis/Places.cpp
  Analysis/Polls.cpp
  Analysis/Reach.cpp
  Analysis/Reader.cpp
  Analysis/Reporter.cpp
  Analysis/RetryLoops.cpp
  Analysis/SoloRun.cpp
  Analysis/SpinLocks.cpp
  Analysis/Surroundings.cpp
  Analysis/Swaps.cpp
  Analysis/Terms.cpp
  Analysis/Traffic.cpp
  Analysis/Verdicts.cpp
  Analysis/Wave.cpp
  Analysis/Wrappers.cpp
  Check/Check.cpp
  Check/SystemCode.cpp
  Diff/Change.cpp
  Diff/IntrinsicDiff.cpp
  Diff/MatrixDiff.cpp
  Diff/ModuleDiff.cpp
  Fix/Effects.cpp
  Fix/Fixer.cpp
  Fix/LoopReplacer.cpp
  Fix/Remedy.cpp
  Fix/Replacer.cpp
  Fix/Restate.cpp
  Fix/RestateAssembly.cpp
  Fix/RestateCopy.cpp
  Fix/RestateLibraryCall.cpp
  Fix/Totals.cpp)
atomic_tblgen_configure(AtomicIRObjects)

add_library(AtomicIR STATIC
  $<TARGET_OBJECTS:AtomicBuilderObjects> $<TARGET_OBJECTS:AtomicIRObjects>)
add_library(atomic-tblgen::IR ALIAS AtomicIR)
target_link_libraries(AtomicIR PUBLIC AtomicCore ${ATOMIC_TBLGEN_LLVM_IR})

add_library(AtomicC SHARED C/Atomics.cpp)
add_library(atomic-tblgen::C ALIAS AtomicC)
atomic_tblgen_configure(AtomicC)
set_target_properties(AtomicC PROPERTIES
  OUTPUT_NAME atomic-tblgen-c VERSION ${PROJECT_VERSION} SOVERSION 0)
target_include_directories(AtomicC INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_include_directories(AtomicC SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${LLVM_INCLUDE_DIRS}>")
target_link_libraries(AtomicC PRIVATE AtomicIR PUBLIC ${ATOMIC_TBLGEN_LLVM_IR})
target_link_options(AtomicC PRIVATE
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/C/Exports.map")

atomic_tblgen_use_precompiled(AtomicSupportHeaders AtomicCoreObjects AtomicToolObjects)
atomic_tblgen_use_precompiled(AtomicIRHeaders AtomicBuilderObjects AtomicIRObjects AtomicC)
