// Ort::Value with the right type, size, device and lifetime.
// run: never
#include <onnxruntime_cxx_api.h>

#include <cstdint>
#include <cstring>
#include <vector>

constexpr int64_t kShape[] = {2, 4};
constexpr const char* kInputs[] = {"input"};
constexpr const char* kOutputs[] = {"output"};

Ort::MemoryInfo host() { return Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault); }

void untypedFloatsDeclaredFloat() {
  std::vector<float> values(8);
  const auto type = ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT;
  // proved: dtype, size, lifetime, device
  Ort::Value::CreateTensor(host(), values.data(), 32, kShape, 2, type);
}

void untypedSizeInBytes() {
  std::vector<float> values(8);
  const auto type = ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT;
  // proved: dtype, size, lifetime, device
  Ort::Value::CreateTensor(host(), values.data(), 32, kShape, 2, type);
}

void halfBitsDeclaredHalf() {
  std::vector<uint16_t> values(8);
  auto* halves = reinterpret_cast<Ort::Float16_t*>(values.data());
  // proved: size, lifetime, device
  Ort::Value::CreateTensor<Ort::Float16_t>(host(), halves, 8, kShape, 2);
}

void hostValuesDeclaredAsGpusHostInput() {
  std::vector<float> values(8);
  const Ort::MemoryInfo memory("Cuda", OrtDeviceAllocator, 0, OrtMemTypeCPUInput);
  // proved: dtype, size, lifetime
  Ort::Value::CreateTensor<float>(memory, values.data(), 8, kShape, 2);
}

double allocatedFloatsReadAsFloats() {
  const Ort::AllocatorWithDefaultOptions allocator;
  const Ort::Value value = Ort::Value::CreateTensor<float>(allocator, kShape, 2);
  // proved: dtype, size, lifetime
  return value.GetTensorData<float>()[0];
}

void rawCopyFillsAllocatedValue() {
  const Ort::AllocatorWithDefaultOptions allocator;
  Ort::Value value = Ort::Value::CreateTensor<float>(allocator, kShape, 2);
  const std::vector<float> source(16);
  // proved: dtype, size, lifetime
  std::memcpy(value.GetTensorMutableRawData(), source.data(), 32);
}

void elementCountFitsArray() {
  const Ort::AllocatorWithDefaultOptions allocator;
  const Ort::Value value = Ort::Value::CreateTensor<float>(allocator, kShape, 2);
  const size_t count = value.GetTensorTypeAndShapeInfo().GetElementCount();
  float copy[8];
  // proved: dtype, size, lifetime
  std::memcpy(copy, value.GetTensorRawData(), count * sizeof(float));
}

double elementTypeTestFollowed(Ort::Session& session, const Ort::Value& input) {
  const auto outputs = session.Run(Ort::RunOptions(), kInputs, &input, 1, kOutputs, 1);
  if (outputs[0].GetTensorTypeAndShapeInfo().GetElementType() != ONNX_TENSOR_ELEMENT_DATA_TYPE_DOUBLE) return 0;
  // proved: dtype, lifetime
  return outputs[0].GetTensorData<double>()[0];
}

void inputBufferRefilledBeforeRun(Ort::Session& session) {
  std::vector<float> values(8);
  // proved: dtype, size, lifetime, device
  const Ort::Value input = Ort::Value::CreateTensor<float>(host(), values.data(), 8, kShape, 2);
  values.assign(8, 1.0f);
  session.Run(Ort::RunOptions(), kInputs, &input, 1, kOutputs, 1);
}

void outputBufferKeptBeforeRun(Ort::Session& session, const Ort::Value& input) {
  std::vector<float> values(8);
  // proved: dtype, size, device
  Ort::Value output = Ort::Value::CreateTensor<float>(host(), values.data(), 8, kShape, 2);
  values.resize(8);
  session.Run(Ort::RunOptions(), kInputs, &input, 1, kOutputs, &output, 1);
}

float outputsClearedAfterReading(Ort::Session& session, const Ort::Value& input) {
  auto outputs = session.Run(Ort::RunOptions(), kInputs, &input, 1, kOutputs, 1);
  // proved: lifetime
  const float* scores = outputs.front().GetTensorData<float>();
  const float first = scores[0];
  outputs.clear();
  return first;
}

void shapeReadFromLiveVector() {
  std::vector<float> values(8);
  const std::vector<int64_t> sizes{2, 4};
  const int64_t* shape = sizes.data();
  // proved: dtype, size, lifetime, device
  Ort::Value::CreateTensor<float>(host(), values.data(), 8, shape, 2);
}

void reportedShapeFitsArray() {
  const Ort::AllocatorWithDefaultOptions allocator;
  const Ort::Value value = Ort::Value::CreateTensor<float>(allocator, kShape, 2);
  const std::vector<int64_t> shape = value.GetTensorTypeAndShapeInfo().GetShape();
  float copy[4];
  // proved: dtype, size, lifetime
  std::memcpy(copy, value.GetTensorRawData(), shape[1] * sizeof(float));
}

double elementOfFloatsReadAsFloat() {
  const Ort::AllocatorWithDefaultOptions allocator;
  Ort::Value value = Ort::Value::CreateTensor<float>(allocator, kShape, 2);
  // proved: dtype, lifetime
  return value.At<float>({0, 0});
}

void boundInputIsReplacedBeforeRun(const Ort::Env& environment) {
  Ort::Session session(environment, "model.onnx", Ort::SessionOptions());
  Ort::IoBinding binding(session);
  binding.BindOutput("output", host());
  {
    std::vector<float> first(8);
    // proved: dtype, size, lifetime, device
    binding.BindInput("input", Ort::Value::CreateTensor<float>(host(), first.data(), 8, kShape, 2));
  }
  std::vector<float> second(8);
  // proved: dtype, size, lifetime, device
  binding.BindInput("input", Ort::Value::CreateTensor<float>(host(), second.data(), 8, kShape, 2));
  session.Run(Ort::RunOptions(), binding);
}

void boundOutputStaysBeforeRun(Ort::Session& session, const Ort::Value& input) {
  Ort::IoBinding binding(session);
  binding.BindInput("input", input);
  std::vector<float> scores(8);
  // proved: dtype, size, lifetime, device
  binding.BindOutput("output", Ort::Value::CreateTensor<float>(host(), scores.data(), 8, kShape, 2));
  scores.resize(8);
  session.Run(Ort::RunOptions(), binding);
}

OrtStatus* wrapInC(const OrtApi& api, std::vector<float>& values, OrtValue** value) {
  const auto type = ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT;
  // proved: dtype, device
  return api.CreateTensorWithDataAsOrtValue(host(), values.data(), 32, kShape, 2, type, value);
}

OrtStatus* floatsDeclaredFloatInC(const OrtApi& api, OrtValue** value) {
  static float values[8];
  const auto type = ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT;
  // proved: dtype, size, lifetime, device
  return api.CreateTensorWithDataAsOrtValue(host(), values, sizeof(values), kShape, 2, type, value);
}

OrtStatus* inputBufferStaysBeforeRunInC(const OrtApi& api, OrtSession* session, OrtValue** output) {
  std::vector<float> values(8);
  OrtValue* input = nullptr;
  if (OrtStatus* status = wrapInC(api, values, &input)) return status;
  values.resize(8);
  return api.Run(session, nullptr, kInputs, &input, 1, kOutputs, 1, output);
}

float outputReleasedAfterReadingInC(const OrtApi& api, OrtSession* session, const OrtValue* input) {
  OrtValue* output = nullptr;
  void* scores = nullptr;
  Ort::ThrowOnError(api.Run(session, nullptr, kInputs, &input, 1, kOutputs, 1, &output));
  // proved: lifetime
  Ort::ThrowOnError(api.GetTensorMutableData(output, &scores));
  const float first = *static_cast<float*>(scores);
  api.ReleaseValue(output);
  return first;
}
