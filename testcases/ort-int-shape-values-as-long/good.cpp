// The ids are int64.
#include <onnxruntime_cxx_api.h>

#include <cstdint>
#include <vector>

int main() {
  const auto cpu = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeCPU);
  std::vector<int64_t> ids(4, 3);
  const int64_t shape[] = {1, 4};
  const auto type = ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64;
  // proved: dtype
  const auto input = Ort::Value::CreateTensor(cpu, ids.data(), 32, shape, 2, type);
  // proved: dtype
  return input.GetTensorData<int64_t>()[0] == 3 ? 0 : 1;
}
