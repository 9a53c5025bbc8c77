// The caller owns the vector. The shape may be local, since CreateTensor copies it.
#include <onnxruntime_cxx_api.h>

#include <cstdint>
#include <vector>

Ort::Value attentionMask(const Ort::MemoryInfo& cpu, int64_t length, std::vector<int64_t>& ones) {
  ones.assign(length, 1);
  const std::vector<int64_t> shape{1, length};
  // proved: lifetime
  return Ort::Value::CreateTensor<int64_t>(cpu, ones.data(), ones.size(), shape.data(), 2);
}

int main() {
  const auto cpu = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeCPU);
  std::vector<int64_t> storage;
  const Ort::Value mask = attentionMask(cpu, 6, storage);
  // proved: lifetime
  return mask.GetTensorData<int64_t>()[0] == 1 ? 0 : 1;
}
