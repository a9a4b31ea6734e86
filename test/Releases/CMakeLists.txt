# Release 0.1 took LLVM 22 alone.
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  return()
endif()

add_test_program(release-0.1-c-client 0.1/client.c atomic-tblgen::C)
add_test_program(release-0.1-histogram 0.1/Histogram.cpp atomic-tblgen::IR)
foreach(records Standalone MoreAMDGPU MoreNVPTX)
  add_atomic_ir_for_catalog(release-0.1-${records} 0.1/Records/${records}.td)
endforeach()
