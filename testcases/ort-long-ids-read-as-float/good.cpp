// The value is read as what it holds.
#include <onnxruntime_cxx_api.h>

#include <array>
#include <cstdint>
#include <vector>

int main() {
  const auto cpu = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeCPU);
  std::vector<int64_t> labels{4, 7, 9};
  const std::array<int64_t, 1> shape{3};
  // proved: dtype
  auto value = Ort::Value::CreateTensor<int64_t>(cpu, labels.data(), labels.size(), shape.data(), shape.size());
  // proved: dtype
  const auto* read = value.GetTensorMutableData<int64_t>();
  return read[1] == 7 ? 0 : 1;
}
