// Each value borrows its own row of the table.
#include <onnxruntime_cxx_api.h>

#include <cstdint>
#include <vector>

int main() {
  const auto cpu = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeCPU);
  float table[3][2] = {{1, 1}, {2, 2}, {3, 3}};
  const int64_t shape[] = {2};
  std::vector<Ort::Value> feeds;
  for (auto& row : table) {
    // proved: lifetime
    feeds.push_back(Ort::Value::CreateTensor<float>(cpu, row, 2, shape, 1));
  }
  // proved: lifetime
  return feeds.front().GetTensorData<float>()[0] == 1.0f ? 0 : 1;
}
