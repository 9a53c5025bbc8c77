if(NOT TENSOR_TIDY_TESTS)
  return()
endif()

add_subdirectory(harness)

# CMAKE_PREFIX_PATH selects the LibTorch.
find_path(torch_headers torch/script.h NO_CACHE REQUIRED)
file(REAL_PATH ${torch_headers}/.. torch_prefix)

# One test for each LibTorch, and not one for each case: the harness puts all cases through each tool at once.
set(arguments ${CMAKE_CURRENT_SOURCE_DIR} --pages ${PROJECT_SOURCE_DIR}/docs/checks --python ${TENSOR_TIDY_PYTHON}
              --gtest_brief=1)
add_test(NAME cases.default-libtorch COMMAND tensor-tidy-cases --torch ${torch_prefix} --differential ${arguments})
add_test(NAME cases.libtorch-2 COMMAND sh -c [[
  [ -n "$TORCH2_PREFIX" ] || { echo "skipped: TORCH2_PREFIX is not set"; exit 77; }
  # The ONNX Runtime cases do not depend on LibTorch, and have run in the other test.
  ORT_PREFIX= exec "$@" --torch "$TORCH2_PREFIX"]] sh $<TARGET_FILE:tensor-tidy-cases> ${arguments})
set_tests_properties(cases.default-libtorch cases.libtorch-2 PROPERTIES SKIP_RETURN_CODE 77 COST 100)

tt_test(harness_test SOURCES harness/harness_test.cpp LINK tt_cases DEPENDS tensor-tidy-cases
        DEFINE HARNESS="$<TARGET_FILE:tensor-tidy-cases>" TORCH_PREFIX="${torch_prefix}")
add_subdirectory(analysis)

add_test(NAME cases.generated
         COMMAND ${TENSOR_TIDY_PYTHON} -BEs -X utf8 ${CMAKE_CURRENT_SOURCE_DIR}/generated/generated_test.py)
set_tests_properties(cases.generated PROPERTIES COST 50 ENVIRONMENT
  "TENSOR_TIDY=$<TARGET_FILE:tensor-tidy>;TENSORSAN=$<TARGET_FILE:tensorsan>;LLVM_BIN=${LLVM_TOOLS_BINARY_DIR}")
