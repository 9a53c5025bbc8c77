tt_library(tensorsan_suppressions SOURCES suppressions.cpp LINK tt_llvm_headers LLVM)

add_executable(tensorsan adapter_cache.cpp child.cpp findings.cpp group_witness.cpp layout.cpp main.cpp needed_asan.cpp
                         render.cpp run.cpp)
tt_product_target(tensorsan)
target_compile_definitions(tensorsan PRIVATE TENSORSAN_VERSION="${PROJECT_VERSION}" LLVM_MAJOR="${TENSOR_TIDY_LLVM_MAJOR}")
# It only waits for other programs, so its own build time matters more than its speed.
target_compile_options(tensorsan PRIVATE -O0)
tt_build_together(tensorsan)
target_link_libraries(tensorsan PRIVATE tensorsan_core tensorsan_run_folder tensorsan_suppressions tt_compare tt_report)
add_dependencies(tensorsan tensorsan_runtime tensorsan_start tensorsan_stub)
install(TARGETS tensorsan RUNTIME DESTINATION bin)

tt_test(tensorsan_suppressions_test SOURCES suppressions_test.cpp LINK tensorsan_suppressions)

tt_fuzzer(suppressions_fuzzer SOURCES suppressions.cpp suppressions_fuzzer.cpp LINK tt_llvm_headers LLVM)
