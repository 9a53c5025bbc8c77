# lib/tensorsan holds everything but the runner, in the build tree as in an install tree.
set(TENSORSAN_SUPPORT_DIR ${PROJECT_BINARY_DIR}/lib/tensorsan)

# For code that lives in the watched process.
function(tensorsan_in_process target)
  set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # Other models of thread-local storage allocate on first use, which the allocator's hooks cannot afford.
  # Hooks cost too much without optimisation, and rely on the elision of returned objects.
  target_compile_options(${target} PRIVATE -O2 -ftls-model=initial-exec -fno-omit-frame-pointer)
endfunction()

add_subdirectory(core)

# The runtime. Each library's folder adds its hooks with target_sources().
add_library(tensorsan_runtime SHARED)
tt_product_target(tensorsan_runtime)
tensorsan_in_process(tensorsan_runtime)
set_target_properties(tensorsan_runtime PROPERTIES OUTPUT_NAME tensorsan LIBRARY_OUTPUT_DIRECTORY ${TENSORSAN_SUPPORT_DIR})
target_link_libraries(tensorsan_runtime PRIVATE tensorsan_core)
# Loading the system's libstdc++ first would keep a program from getting the newer one that it ships with.
target_link_options(tensorsan_runtime PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL LINKER:-z,defs LINKER:-z,now
                    -Xlinker --version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(tensorsan_runtime PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
install(TARGETS tensorsan_runtime LIBRARY DESTINATION lib/tensorsan)

# Copies files from this folder to the same place below lib/tensorsan/DESTINATION.
function(tensorsan_support_files destination)
  foreach(file IN LISTS ARGN)
    configure_file(${file} ${TENSORSAN_SUPPORT_DIR}/${destination}/${file} COPYONLY)
    cmake_path(SET path NORMALIZE lib/tensorsan/${destination}/${file})
    cmake_path(GET path PARENT_PATH folder)
    install(FILES ${file} DESTINATION ${folder})
  endforeach()
endfunction()

tensorsan_support_files(. include/ATen/core/ivalue.h include/ATen/ops/from_blob.h
                        include/torch/csrc/autograd/generated/variable_factories.h
                        include/tensorsan/gtest.h include/tensorsan/pointer_type.h)
tensorsan_support_files(src/runtime core/view.h dump/call.h dump/torch_reader.h torch/adapter.cpp torch/adapter.h)

if(TENSOR_TIDY_TESTS)
  include(tests/Subjects.cmake)
endif()

add_subdirectory(process)
add_subdirectory(torch)
add_subdirectory(opencv)
add_subdirectory(onnxruntime)
add_subdirectory(link)
add_subdirectory(runner)
add_subdirectory(arrays)
add_subdirectory(compare)
add_subdirectory(dump)
add_subdirectory(openvino)
if(TENSOR_TIDY_TESTS)
  add_subdirectory(tests)
endif()
