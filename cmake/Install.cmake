# `cmake --install` and CPack. Every path is relative, so the result can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set_target_properties(AtomicCore PROPERTIES EXPORT_NAME Core)
set_target_properties(AtomicIR PROPERTIES EXPORT_NAME IR)
set_target_properties(AtomicC PROPERTIES EXPORT_NAME C)
set_target_properties(atomic-tblgen PROPERTIES EXPORT_NAME generator)
set_target_properties(atomic-tblgen-plugin PROPERTIES EXPORT_NAME plugin)
# For a libLLVM outside the loader's own directories.
set_property(TARGET AtomicC atomic-ir atomic-tblgen
             APPEND PROPERTY INSTALL_RPATH "${LLVM_LIBRARY_DIR}")
install(TARGETS AtomicCore AtomicIR AtomicC atomic-tblgen atomic-ir
                atomic-tblgen-plugin
        EXPORT atomic-tblgen-targets
        LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}"
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES tools/plugin/atomic-tblgen.cfg DESTINATION "${CMAKE_INSTALL_LIBDIR}")

install(DIRECTORY include/ "${PROJECT_BINARY_DIR}/include/" TYPE INCLUDE
        FILES_MATCHING PATTERN *.h PATTERN *.inc)

cmake_path(SET _records NORMALIZE
           "${CMAKE_INSTALL_BINDIR}/../${ATOMIC_TBLGEN_RECORDS_DIR}")
install(DIRECTORY td/ DESTINATION "${_records}")
install(DIRECTORY docs TYPE DOC)

set(_package "${CMAKE_INSTALL_LIBDIR}/cmake/atomic-tblgen")
write_basic_package_version_file(atomic-tblgen-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(EXPORT atomic-tblgen-targets NAMESPACE atomic-tblgen::
        DESTINATION "${_package}")
configure_file(cmake/atomic-tblgen-config.cmake.in package/atomic-tblgen-config.cmake @ONLY)
install(FILES cmake/AtomicTblgen.cmake cmake/ChooseLLVM.cmake cmake/EnablePlugin.cmake
              "${PROJECT_BINARY_DIR}/package/atomic-tblgen-config.cmake"
              "${PROJECT_BINARY_DIR}/atomic-tblgen-config-version.cmake"
        DESTINATION "${_package}")

# A build has one CPack configuration, which belongs to its top project.
if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_SYSTEM_NAME "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_SOURCE_GENERATOR "")
  include(CPack)
endif()
