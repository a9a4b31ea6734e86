# Core without a catalog, which the generator shares.
add_library(AtomicCoreObjects OBJECT
  Core/Access.cpp
  Core/Catalog.cpp
  Core/Fixes.cpp
  Core/Frontends.cpp
  Core/Goal.cpp
  Core/Overloads.cpp
  Core/Parameters.cpp
  Core/Plain.cpp
  Core/Plan.cpp
  Core/Query.cpp
  Core/Request.cpp
  Core/Rules.cpp
  Core/Subtarget.cpp
  Core/ValueType.cpp
  Core/Vocabulary.cpp
  Core/Words.cpp)
atomic_tblgen_configure(AtomicCoreObjects)

add_library(AtomicToolObjects OBJECT Tool/Files.cpp Tool/Program.cpp)
atomic_tblgen_configure(AtomicToolObjects)
target_compile_definitions(AtomicToolObjects PRIVATE
  ATOMIC_TBLGEN_VERSION="${PROJECT_VERSION}")

set(tables "${PROJECT_BINARY_DIR}/include/atomic-tblgen/Detail")
atomic_tblgen("${tables}/AtomicIntrinsics.inc" ../td/Atomics.td
              --gen-intrinsic-tables)
atomic_tblgen("${tables}/AtomicOverloads.inc" ../td/Atomics.td --gen-overloads)

add_library(AtomicCore STATIC
  Core/Builtin.cpp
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

add_library(AtomicIRObjects OBJECT
  Check/Check.cpp
  Check/Names.cpp
  Check/Reader.cpp
  Check/Verdicts.cpp
  IR/AccessBuilder.cpp
  IR/Builder.cpp
  IR/Location.cpp
  IR/PlanBuilder.cpp
  IR/Types.cpp)
atomic_tblgen_configure(AtomicIRObjects)

add_library(AtomicIR STATIC $<TARGET_OBJECTS:AtomicIRObjects>)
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
