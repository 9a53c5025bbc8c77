# The real libraries, and the ordinary programs over them that the tests run under tensorsan.
# CMAKE_PREFIX_PATH selects the LibTorch. The other prefixes come from the environment, and may be missing.

# Defines the target tensorsan_with_NAME.
function(tensorsan_library_under_test name headers folder)
  add_library(tensorsan_with_${name} INTERFACE)
  target_include_directories(tensorsan_with_${name} SYSTEM INTERFACE ${headers})
  target_link_directories(tensorsan_with_${name} INTERFACE ${folder})
  target_link_libraries(tensorsan_with_${name} INTERFACE ${ARGN})
  # A conda prefix brings a newer libstdc++ than the one that the linker sees.
  target_link_options(tensorsan_with_${name} INTERFACE LINKER:--allow-shlib-undefined)
endfunction()

find_path(torch_headers torch/script.h NO_CACHE REQUIRED)
file(REAL_PATH ${torch_headers}/.. torch_prefix)
file(STRINGS ${torch_headers}/torch/csrc/api/include/torch/version.h is_torch_1 REGEX "TORCH_VERSION_MAJOR 1$")
find_path(opencv_headers opencv2/core.hpp PATH_SUFFIXES opencv4 NO_CACHE REQUIRED)

tensorsan_library_under_test(torch ${torch_headers} ${torch_prefix}/lib torch torch_cpu c10)
tensorsan_library_under_test(opencv ${opencv_headers} "" opencv_core opencv_imgproc)
if(NOT "$ENV{TORCH2_PREFIX}" STREQUAL "")
  tensorsan_library_under_test(torch2 $ENV{TORCH2_PREFIX}/include $ENV{TORCH2_PREFIX}/lib torch torch_cpu c10)
endif()
if(NOT "$ENV{OPENCV5_PREFIX}" STREQUAL "")
  tensorsan_library_under_test(opencv5 $ENV{OPENCV5_PREFIX}/include/opencv5 $ENV{OPENCV5_PREFIX}/lib opencv_core)
endif()
if(NOT "$ENV{ORT_PREFIX}" STREQUAL "")
  find_path(ort_headers onnxruntime_cxx_api.h PATHS $ENV{ORT_PREFIX}/include
            PATH_SUFFIXES onnxruntime onnxruntime/core/session NO_DEFAULT_PATH NO_CACHE REQUIRED)
  tensorsan_library_under_test(onnxruntime ${ort_headers} $ENV{ORT_PREFIX}/lib onnxruntime)
endif()
if(NOT "$ENV{OPENVINO_PREFIX}" STREQUAL "")
  # The package has no headers, and no unversioned name for the library.
  file(GLOB libraries $ENV{OPENVINO_PREFIX}/lib/libopenvino.so*)
  list(GET libraries 0 library)
  tensorsan_library_under_test(openvino "" "" ${library})
endif()

# Builds TARGET as a user would, with the libraries that follow.
function(tensorsan_subject target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -O0 -g1 -idirafter ${PROJECT_SOURCE_DIR}/runtime/include)
  target_link_libraries(${target} PRIVATE ${ARGN})
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  # LibTorch 1 does not compile as C++20.
  if(is_torch_1 AND tensorsan_with_torch IN_LIST ARGN)
    set_target_properties(${target} PROPERTIES CXX_STANDARD 17)
  endif()
endfunction()

# An executable of one source over tensorsan_with_LIBRARY and any that follow, unless that library is missing.
function(tensorsan_program name source library)
  if(TARGET tensorsan_with_${library})
    add_executable(${name} ${source})
    tensorsan_subject(${name} tensorsan_with_${library} ${ARGN})
  endif()
endfunction()

# Runs the tests of one class in SCRIPT on the target PROGRAM, or is skipped if there is no such target.
function(tensorsan_program_test name script class program)
  if(TARGET ${program})
    set(environment PROGRAM=$<TARGET_FILE:${program}>)
  endif()
  add_test(NAME ${name} COMMAND ${TENSOR_TIDY_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${class})
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped"
    ENVIRONMENT "TENSORSAN=$<TARGET_FILE:tensorsan>;PYTHONPATH=${PROJECT_SOURCE_DIR};XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache;${environment}")
endfunction()
