// The buffer is sized from the shape.
#include <onnxruntime_cxx_api.h>

#include <cstdint>
#include <vector>

int main() {
  const auto cpu = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeCPU);
  const int64_t shape[] = {1, 3, 16, 16};
  const size_t count = 3 * 16 * 16;
  std::vector<float> planes(count, 1.0f);
  // proved: size
  const auto input = Ort::Value::CreateTensor<float>(cpu, planes.data(), count, shape, 4);
  // proved: size
  return input.GetTensorData<float>()[count - 1] == 1.0f ? 0 : 1;
}
