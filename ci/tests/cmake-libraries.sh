#!/usr/bin/env bash
# tensor_tidy_check covers the libraries of the project's own that the target links, however it names them.
# shellcheck source=ci/tests/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

mkdir -p "my project/lib" && cd "my project"
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.2)
project(Service CXX)
find_package(TensorTidy REQUIRED)
find_package(Threads REQUIRED)
add_executable(app main.cpp $<TARGET_OBJECTS:objects>)
tensor_tidy_check(app -j1)
target_link_libraries(app PRIVATE service::core Threads::Threads m)
add_subdirectory(lib)
END
cat >lib/CMakeLists.txt <<'END'
add_custom_command(OUTPUT generated.cpp COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/core.cpp generated.cpp)
add_library(core STATIC core.cpp generated.cpp)
add_library(service::core ALIAS core)
target_link_libraries(core PRIVATE $<BUILD_INTERFACE:headers> lenient)
add_library(headers INTERFACE)
target_link_libraries(headers INTERFACE deep)
add_library(deep STATIC $<$<BOOL:ON>:deep.cpp>)
target_link_libraries(deep PRIVATE core)
add_library(objects OBJECT ${CMAKE_CURRENT_SOURCE_DIR}/objects.cpp)
add_library(lenient STATIC lenient.cpp)
tensor_tidy_check(lenient -j1 --checks=-tensor-dangling-buffer)
add_library(unrelated STATIC unrelated.cpp)
END
echo 'int main() {}' >main.cpp
# Only the checker defines this macro, which spares the compiler LibTorch.
tee lib/{core,deep,objects,lenient,unrelated}.cpp >/dev/null <<'END'
#ifdef __clang_analyzer__
#include <ATen/ops/from_blob.h>
at::Tensor view() {
  float pixels[4];
  return at::from_blob(pixels, {4});
}
#endif
END
passes cmake -B build -G Ninja -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_PREFIX_PATH="$build"
fails_with '4 errors and 0 warnings in 5 files' cmake --build build --target app
for name in core generated deep objects; do printed "lib/$name.cpp:5:"; done

sed -i 's/{4})/&.clone()/' lib/{core,deep,objects}.cpp
rm build/lib/generated.cpp
passes cmake --build build --target app
