add_executable(atomic-tblgen
  Destination.cpp
  Driver.cpp
  Includes.cpp
  Parser.cpp
  ParserGuards.cpp
  Sanitizers.cpp
  main.cpp

  Emit/Docs.cpp
  Emit/DocsMarkdown.cpp
  Emit/IRText.cpp
  Emit/ISelPatterns.cpp
  Emit/IntrinsicDefs.cpp
  Emit/IntrinsicTests.cpp
  Emit/LitFiles.cpp
  Emit/RuleTests.cpp
  Emit/JSON.cpp
  Emit/Matrix.cpp
  Emit/Tables.cpp
  Emit/Tests.cpp

  ISel/Backend.cpp
  ISel/Choose.cpp
  ISel/PatternSet.cpp
  ISel/Predicates.cpp
  ISel/StandIn.cpp

  Model/Availability.cpp
  Model/Conditions.cpp
  Model/Diagnostics.cpp
  Model/Expansion.cpp
  Model/Fields.cpp
  Model/LoadCompilerRules.cpp
  Model/LoadFamilies.cpp
  Model/LoadFrontends.cpp
  Model/LoadLowerings.cpp
  Model/LoadRules.cpp
  Model/LoadSpeedRules.cpp
  Model/LoadTargets.cpp
  Model/Model.cpp
  Model/Signature.cpp)
add_executable(atomic-tblgen::generator ALIAS atomic-tblgen)
atomic_tblgen_configure(atomic-tblgen)
atomic_tblgen_use_precompiled(AtomicSupportHeaders atomic-tblgen)
target_include_directories(atomic-tblgen PRIVATE .)
target_link_libraries(atomic-tblgen PRIVATE
  AtomicBuilderObjects AtomicCoreObjects AtomicToolObjects
  LLVMTableGen LLVMTransformUtils LLVMCore LLVMSupport)
target_link_options(atomic-tblgen PRIVATE LINKER:--as-needed)

# The program finds its records relative to itself, here as once installed.
target_compile_definitions(atomic-tblgen PRIVATE
  ATOMIC_TBLGEN_RECORDS_FROM_BIN="../${ATOMIC_TBLGEN_RECORDS_DIR}")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/atomic-tblgen")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/td"
     "${PROJECT_BINARY_DIR}/${ATOMIC_TBLGEN_RECORDS_DIR}" SYMBOLIC)
if(CMAKE_CONFIGURATION_TYPES)
  # The program is one directory deeper, in bin/<configuration>.
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  file(CREATE_LINK ../share "${PROJECT_BINARY_DIR}/bin/share" SYMBOLIC)
endif()

# The page of --gen-docs, with its style and script, as one string literal.
foreach(part html css js)
  file(READ Emit/Page/matrix.${part} ${part})
  set_property(DIRECTORY APPEND PROPERTY
    CMAKE_CONFIGURE_DEPENDS Emit/Page/matrix.${part})
endforeach()
file(CONFIGURE OUTPUT MatrixPage.inc CONTENT "R\"page(${html})page\"" @ONLY)
target_include_directories(atomic-tblgen PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
