// The numbers are copied out.
#include <onnxruntime_cxx_api.h>

#include <algorithm>
#include <cstdint>
#include <vector>

std::vector<float> makeScores() {
  Ort::AllocatorWithDefaultOptions allocator;
  const int64_t shape[] = {5};
  Ort::Value output = Ort::Value::CreateTensor<float>(allocator, shape, 1);
  // proved: lifetime
  float* scores = output.GetTensorMutableData<float>();
  std::fill_n(scores, 5, 0.2f);
  return std::vector<float>(scores, scores + 5);
}

int main() { return makeScores()[0] == 0.2f ? 0 : 1; }
