find_library(TENSOR_TIDY_CLANG_CPP clang-cpp REQUIRED PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH)

# Each folder depends only on those before it.
add_subdirectory(torchscript)
add_subdirectory(ir)
add_subdirectory(analysis)
add_subdirectory(libraries)
add_subdirectory(checks)
add_subdirectory(fixes)
add_subdirectory(frontend)
add_subdirectory(report)
add_subdirectory(plugin)
add_subdirectory(driver)

# The tests run with the engine's invariants checked.
if(TENSOR_TIDY_TESTS)
  foreach(library IN ITEMS tt_ir tt_analysis tt_checks tt_fixes)
    target_compile_options(${library} PRIVATE -UNDEBUG)
  endforeach()
endif()
