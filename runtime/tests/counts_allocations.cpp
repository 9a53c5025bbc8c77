// Counts its allocations, as a test for leaks does.
#include <cstdio>
#include <cstdlib>
#include <opencv2/core/mat.hpp>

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
  made = freed = 0;
  for (int turn = 0; turn < 5; ++turn) {
    auto* values = new float[16];
    const cv::Mat image(4, 4, CV_32F, values);
    delete[] values;
    std::printf("%ld made, %ld freed\n", made, freed);
  }
}
