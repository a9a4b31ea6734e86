# From .td files to a catalog in memory, which atomic-ir shares.
add_library(AtomicRecordObjects OBJECT
  Includes.cpp
  Parser.cpp
  ParserLimits.cpp
  Sanitizers.cpp

  Model/Availability.cpp
  Model/Conditions.cpp
  Model/DefIndex.cpp
  Model/Diagnostics.cpp
  Model/Expansion.cpp
  Model/Fields.cpp
  Model/LoadCompilerRules.cpp
  Model/LoadFacts.cpp
  Model/LoadFamilies.cpp
  Model/LoadFrontends.cpp
  Model/LoadLowerings.cpp
  Model/LoadOperations.cpp
  Model/LoadRules.cpp
  Model/LoadSpeedRules.cpp
  Model/LoadTargets.cpp
  Model/LoadUpstreamRules.cpp
  Model/Model.cpp
  Model/RuleIndex.cpp
  Model/Signature.cpp
  Model/Slots.cpp)
atomic_tblgen_configure(AtomicRecordObjects)
target_include_directories(AtomicRecordObjects PUBLIC .)

add_executable(atomic-tblgen
  Destination.cpp
  Directory.cpp
  Driver.cpp
  main.cpp

  Emit/Concessions.cpp
  Emit/Divergence.cpp
  Emit/Docs.cpp
  Emit/DocsMarkdown.cpp
  Emit/DocsPageData.cpp
  Emit/IRText.cpp
  Emit/ISelPatterns.cpp
  Emit/IntrinsicDefs.cpp
  Emit/JSON.cpp
  Emit/Matrix.cpp
  Emit/MatrixStore.cpp
  Emit/Packing.cpp
  Emit/Tables.cpp
  Emit/UpstreamLines.cpp

  ISel/Backend.cpp
  ISel/Choose.cpp
  ISel/CollectIntrinsics.cpp
  ISel/CollectNodes.cpp
  ISel/Folder.cpp
  ISel/Multiclasses.cpp
  ISel/PatternSet.cpp
  ISel/PatternText.cpp
  ISel/Predicates.cpp
  ISel/StandIn.cpp
  ISel/Statement.cpp
  ISel/Term.cpp

  Tests/AcceptanceFile.cpp
  Tests/BareCall.cpp
  Tests/CallSkeletons.cpp
  Tests/Convention.cpp
  Tests/InstructionSkeletons.cpp
  Tests/IntrinsicTests.cpp
  Tests/LitFiles.cpp
  Tests/RefusalFile.cpp
  Tests/RuleTests.cpp
  Tests/RunLines.cpp
  Tests/Skeleton.cpp
  Tests/Tests.cpp)
add_executable(atomic-tblgen::generator ALIAS atomic-tblgen)
atomic_tblgen_configure(atomic-tblgen)
atomic_tblgen_use_precompiled(AtomicSupportHeaders atomic-tblgen AtomicRecordObjects)
target_link_libraries(atomic-tblgen PRIVATE
  AtomicRecordObjects AtomicBuilderObjects AtomicCoreObjects AtomicToolObjects
  LLVMTableGen LLVMTransformUtils LLVMCore LLVMSupport)
target_link_options(atomic-tblgen PRIVATE LINKER:--as-needed)

# A program finds its records relative to itself, here as once installed.
target_compile_definitions(AtomicRecordObjects PRIVATE
  ATOMIC_TBLGEN_RECORDS_FROM_BIN="../${ATOMIC_TBLGEN_RECORDS_DIR}")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/atomic-tblgen")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/td"
     "${PROJECT_BINARY_DIR}/${ATOMIC_TBLGEN_RECORDS_DIR}" SYMBOLIC)
if(CMAKE_CONFIGURATION_TYPES)
  # The program is one directory deeper, in bin/<configuration>.
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  file(CREATE_LINK ../share "${PROJECT_BINARY_DIR}/bin/share" SYMBOLIC)
endif()

# The page of --gen-docs, with its style and scripts, as one string literal. The
# scripts share one scope, and each uses only those before it.
set(html)
set(css)
set(js "\"use strict\";\n")
foreach(name matrix.html matrix.css dom.js data.js subtargets.js search.js view.js
        grid.js answer.js intrinsics.js form.js address.js matrix.js)
  file(READ Emit/Page/${name} text)
  string(REGEX MATCH "[a-z]+$" part ${name})
  string(APPEND ${part} "${text}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Emit/Page/${name})
endforeach()
file(CONFIGURE OUTPUT MatrixPage.inc CONTENT "R\"page(${html})page\"" @ONLY)
target_include_directories(atomic-tblgen PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
