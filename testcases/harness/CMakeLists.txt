tt_library(tt_cases
  SOURCES batch_source.cpp case.cpp checker_run.cpp expectation.cpp process.cpp program_runs.cpp settings.cpp sites.cpp
          verdict.cpp ${PROJECT_SOURCE_DIR}/checker/checks/registry.cpp
  LINK tt_llvm_headers LLVM)

add_executable(tensor-tidy-cases main.cpp suite.cpp)
tt_product_target(tensor-tidy-cases)
target_link_libraries(tensor-tidy-cases PRIVATE tt_cases GTest::gtest)
target_compile_definitions(tensor-tidy-cases PRIVATE TENSOR_TIDY_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang++")
install(TARGETS tensor-tidy-cases)

# The harness spends its time waiting for other programs.
target_compile_options(tt_cases PRIVATE -O0)
target_compile_options(tensor-tidy-cases PRIVATE -O0)

tt_build_together(tt_cases)
tt_build_together(tensor-tidy-cases)
