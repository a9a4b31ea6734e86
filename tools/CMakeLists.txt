# All of atomic-ir but its catalog, so that tests can link it with another.
add_library(AtomicIRToolObjects OBJECT
  atomic-ir/Baseline.cpp
  atomic-ir/Check.cpp
  atomic-ir/CompileCommands.cpp
  atomic-ir/DeviceCompile.cpp
  atomic-ir/Diff.cpp
  atomic-ir/Emit.cpp
  atomic-ir/FindingHelp.cpp
  atomic-ir/FindingText.cpp
  atomic-ir/Findings.cpp
  atomic-ir/Fix.cpp
  atomic-ir/LineHashes.cpp
  atomic-ir/Producer.cpp
  atomic-ir/Project.cpp
  atomic-ir/Query.cpp
  atomic-ir/Records.cpp
  atomic-ir/Requests.cpp
  atomic-ir/Rewrite.cpp
  atomic-ir/Sarif.cpp
  atomic-ir/SourceLines.cpp
  atomic-ir/Subprocess.cpp
  atomic-ir/Targets.cpp
  atomic-ir/main.cpp)
atomic_tblgen_configure(AtomicIRToolObjects)
atomic_tblgen_use_precompiled(AtomicIRHeaders AtomicIRToolObjects)
target_link_libraries(AtomicIRToolObjects PUBLIC
  AtomicRecordObjects $<TARGET_OBJECTS:AtomicRecordObjects> ${ATOMIC_TBLGEN_LLVM_TABLEGEN}
  ${ATOMIC_TBLGEN_LLVM_ASSEMBLERS})
# The commands' options have the same names.
set_target_properties(AtomicIRToolObjects PROPERTIES UNITY_BUILD OFF)

add_executable(atomic-ir)
add_executable(atomic-tblgen::atomic-ir ALIAS atomic-ir)
target_link_libraries(atomic-ir PRIVATE
  AtomicIRToolObjects AtomicToolObjects AtomicIR)

add_library(atomic-tblgen-plugin MODULE
  plugin/Diagnostics.cpp
  plugin/Marks.cpp
  plugin/Plugin.cpp
  plugin/Settings.cpp)
add_library(atomic-tblgen::plugin ALIAS atomic-tblgen-plugin)
atomic_tblgen_configure(atomic-tblgen-plugin)
# For atomic_tblgen_enable.
set_target_properties(atomic-tblgen-plugin PROPERTIES
  ATOMIC_TBLGEN_LLVM ${LLVM_VERSION_MAJOR} EXPORT_PROPERTIES ATOMIC_TBLGEN_LLVM)
target_compile_definitions(atomic-tblgen-plugin PRIVATE
  ATOMIC_TBLGEN_VERSION="${PROJECT_VERSION}")
# Only the archives themselves: LLVM comes from the program that loads us.
add_dependencies(atomic-tblgen-plugin AtomicIR)
target_link_libraries(atomic-tblgen-plugin PRIVATE
  $<TARGET_FILE:AtomicIR> $<TARGET_FILE:AtomicCore>)
set_property(TARGET atomic-tblgen-plugin PROPERTY
  LINK_DEPENDS $<TARGET_FILE:AtomicIR> $<TARGET_FILE:AtomicCore>)
target_link_options(atomic-tblgen-plugin PRIVATE LINKER:--exclude-libs,ALL)
file(GENERATE OUTPUT "$<TARGET_FILE_DIR:atomic-tblgen-plugin>/atomic-tblgen.cfg"
     INPUT "${CMAKE_CURRENT_SOURCE_DIR}/plugin/atomic-tblgen.cfg")
