# Tests against the real libraries.
add_executable(tensorsan_scenarios correct.cpp faults.cpp programs.cpp suppressed.cpp)
tensorsan_subject(tensorsan_scenarios tensorsan_with_torch tensorsan_with_opencv GTest::gtest_main)
tt_build_together(tensorsan_scenarios)
target_compile_options(tensorsan_scenarios PRIVATE -w)
add_test(NAME runtime.unmodified COMMAND tensorsan -- $<TARGET_FILE:tensorsan_scenarios> --gtest_filter=-*DeathTest.*)

# A filter for every suite in the files of correct programs.
file(STRINGS correct.cpp correct REGEX "^TEST")
file(STRINGS programs.cpp programs REGEX "^TEST")
list(APPEND correct ${programs})
list(TRANSFORM correct REPLACE "^TEST.([A-Za-z]+),.*" "\\1.*")
list(REMOVE_DUPLICATES correct)
list(JOIN correct : correct)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS correct.cpp programs.cpp)
set(differential ${CMAKE_CURRENT_SOURCE_DIR}/differential.sh $<TARGET_FILE:tensorsan>)
add_test(NAME runtime.differential COMMAND ${differential} $<TARGET_FILE:tensorsan_scenarios> ${correct} *Suppressed.*)

function(tensorsan_skipped_test name variable)
  add_test(NAME ${name} COMMAND sh -c "echo 'skipped: ${variable} was not set when CMake ran'; exit 77")
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

tensorsan_program(tensorsan_mats mats.cpp opencv tensorsan_with_torch GTest::gtest_main)
add_test(NAME runtime.opencv COMMAND tensorsan -- $<TARGET_FILE:tensorsan_mats>)
tensorsan_program(tensorsan_mats5 mats.cpp opencv5 tensorsan_with_torch GTest::gtest_main)
if(TARGET tensorsan_mats5)
  set_target_properties(tensorsan_mats5 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_test(NAME runtime.opencv-5 COMMAND tensorsan -- $<TARGET_FILE:tensorsan_mats5>)
  add_test(NAME runtime.differential-opencv-5 COMMAND ${differential} $<TARGET_FILE:tensorsan_mats5> *.Correct*)
else()
  tensorsan_skipped_test(runtime.opencv-5 OPENCV5_PREFIX)
endif()
add_test(NAME runtime.differential-opencv COMMAND ${differential} $<TARGET_FILE:tensorsan_mats> *.Correct*)

# The other ways in are built as the test runs, since they need tensorsan's flags or another toolchain.
set(clang ${LLVM_TOOLS_BINARY_DIR}/clang++)
function(tensorsan_variant name)
  add_test(NAME runtime.${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/build_and_run.sh $<TARGET_FILE:tensorsan> ${ARGN} ${opencv_headers}
                   ${correct})
  set_tests_properties(runtime.${name} PROPERTIES SKIP_RETURN_CODE 77 COST 50)
endfunction()
tensorsan_variant(sanitized-clang ${clang} ${torch_prefix} sanitized)
tensorsan_variant(sanitized-gcc g++ ${torch_prefix} sanitized)
tensorsan_variant(unmodified-optimised ${clang} ${torch_prefix} optimised)
tensorsan_variant(unmodified-libtorch-2 ${clang} TORCH2_PREFIX plain)

tensorsan_program(tensorsan_onnxruntime onnxruntime_values.cpp onnxruntime GTest::gtest_main)
if(TARGET tensorsan_onnxruntime)
  add_test(NAME runtime.onnxruntime COMMAND tensorsan -- $<TARGET_FILE:tensorsan_onnxruntime>)
  add_test(NAME runtime.differential-onnxruntime COMMAND ${differential} $<TARGET_FILE:tensorsan_onnxruntime> *.Correct*)
  add_executable(tensorsan_opens_onnxruntime opens_onnxruntime.cpp)
  tensorsan_subject(tensorsan_opens_onnxruntime)
  target_include_directories(tensorsan_opens_onnxruntime SYSTEM PRIVATE ${ort_headers})
  # For the prefix's own libstdc++.
  set_target_properties(tensorsan_opens_onnxruntime PROPERTIES BUILD_RPATH $ENV{ORT_PREFIX}/lib)
  add_test(NAME runtime.onnxruntime-opened
           COMMAND tensorsan -- $<TARGET_FILE:tensorsan_opens_onnxruntime> $ENV{ORT_PREFIX}/lib/libonnxruntime.so)
  set_tests_properties(runtime.onnxruntime-opened PROPERTIES PASS_REGULAR_EXPRESSION "buffer-overrun: Ort::Value float32.5.")
else()
  tensorsan_skipped_test(runtime.onnxruntime ORT_PREFIX)
endif()

tensorsan_program(tensorsan_counter counts_allocations.cpp torch)
tensorsan_program(tensorsan_probe probe.cpp opencv)
add_library(tensorsan_extension MODULE extension.cpp)
tensorsan_subject(tensorsan_extension tensorsan_with_torch)
# Python's torch is the system's.
set(extension $<$<STREQUAL:${torch_prefix},/usr>:$<TARGET_FILE:tensorsan_extension>>)

tt_test(tensorsan_runner_test SOURCES libraries_test.cpp process_test.cpp runner_test.cpp
        DEPENDS tensorsan tensorsan_counter tensorsan_extension tensorsan_mats tensorsan_probe tensorsan_scenarios
        DEFINE TENSORSAN="$<TARGET_FILE:tensorsan>" PROBE="$<TARGET_FILE:tensorsan_probe>" EXTENSION="${extension}"
               SCENARIOS="$<TARGET_FILE:tensorsan_scenarios>" SOURCES="${CMAKE_CURRENT_SOURCE_DIR}" CLANG="${clang}"
               OPENCV="${opencv_headers}" PYTHON="${TENSOR_TIDY_PYTHON}" MATS="$<TARGET_FILE:tensorsan_mats>"
               COUNTER="$<TARGET_FILE:tensorsan_counter>" ORT_HEADERS="${ort_headers}" ORT_LIBRARIES="$ENV{ORT_PREFIX}/lib")
tt_build_together(tensorsan_runner_test)

# Never linked: this gives the adapter a compile command, so that warnings and the linter reach it.
add_library(tensorsan_adapter_check OBJECT ../torch/adapter.cpp)
tensorsan_subject(tensorsan_adapter_check tensorsan_with_torch)
tt_product_target(tensorsan_adapter_check)
target_compile_options(tensorsan_adapter_check PRIVATE -fno-access-control -Wno-deprecated-declarations)

# The benchmark builds itself. This too is for the linter.
add_library(tensorsan_benchmark_check OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/benchmarks/runtime/workloads.cpp)
tensorsan_subject(tensorsan_benchmark_check tensorsan_with_torch tensorsan_with_opencv)
