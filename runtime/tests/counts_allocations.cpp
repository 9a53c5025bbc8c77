// Counts its allocations, as a test for leaks does.
#include <ATen/ops/from_blob.h>

#include <cstdio>
#include <cstdlib>

namespace {
long made = 0, freed = 0;
}  // namespace

void* operator new(size_t size) {
  ++made;
  return std::malloc(size);
}

void operator delete(void* block) noexcept {
  freed += block != nullptr ? 1 : 0;
  std::free(block);
}

int main() {
  // LibTorch allocates some things once.
  at::from_blob(&made, {1}, at::kLong);
  made = freed = 0;
  for (int turn = 0; turn < 5; ++turn) {
    auto* values = new float[16];
    at::from_blob(values, {16}, [](void* /*data*/) {});
    delete[] values;
    std::printf("%ld made, %ld freed\n", made, freed);
  }
}
