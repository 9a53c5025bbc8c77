// Values that are adopted, run or sized as they should be.
// run: never
#include <onnxruntime_cxx_api.h>

#include <cstdint>
#include <vector>

constexpr int64_t kShape[] = {8};
constexpr const char* kNames[] = {"tensor"};

float adoptedValueReadInTime(const Ort::MemoryInfo& host) {
  std::vector<float> values(8);
  OrtValue* raw = nullptr;
  const auto type = ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT;
  // proved: dtype, size, lifetime
  Ort::ThrowOnError(Ort::GetApi().CreateTensorWithDataAsOrtValue(host, values.data(), 32, kShape, 1, type, &raw));
  Ort::Value adopted(raw);
  // proved: dtype, size, lifetime
  return *adopted.GetTensorMutableData<float>();
}

float adoptedFloatsReadAsFloats(const Ort::MemoryInfo& host, std::vector<float>& values) {
  OrtValue* raw = nullptr;
  const auto type = ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT;
  // proved: dtype, lifetime
  Ort::ThrowOnError(Ort::GetApi().CreateTensorWithDataAsOrtValue(host, values.data(), 32, kShape, 1, type, &raw));
  Ort::Value adopted(raw);
  // proved: dtype, size, lifetime
  return *adopted.GetTensorMutableData<float>();
}

void onlyTheNewestInputIsRun(Ort::Session& session, const Ort::MemoryInfo& host, int count) {
  std::vector<Ort::Value> inputs;
  for (int i = 0; i < count; ++i) {
    std::vector<float> values(8);
    // proved: dtype, size
    inputs.push_back(Ort::Value::CreateTensor<float>(host, values.data(), 8, kShape, 1));
    session.Run({}, kNames, &inputs.back(), 1, kNames, 1);
  }
}

void outputBufferSized(const Ort::MemoryInfo& host, const std::vector<int64_t>& shape, size_t count) {
  std::vector<float> output(count);
  // proved: dtype, lifetime
  Ort::Value::CreateTensor<float>(host, output.data(), count, shape.data(), shape.size());
}
