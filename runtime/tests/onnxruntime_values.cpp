// Ort::Value over external memory, against the real ONNX Runtime.
#include <onnxruntime_cxx_api.h>
#include <tensorsan/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "runtime/onnxruntime/api.h"

namespace {

namespace hooks = tensorsan::onnxruntime;

#define EXPECT_ENTRY(entry, member) static_assert(hooks::entry.index * sizeof(void*) == offsetof(OrtApi, member))
EXPECT_ENTRY(kRun, Run);
EXPECT_ENTRY(kRunAsync, RunAsync);
EXPECT_ENTRY(kCreateTensorWithData, CreateTensorWithDataAsOrtValue);
EXPECT_ENTRY(kGetTensorMutableData, GetTensorMutableData);
EXPECT_ENTRY(kGetTensorData, GetTensorData);
EXPECT_ENTRY(kGetTensorElementType, GetTensorElementType);
EXPECT_ENTRY(kGetTensorTypeAndShape, GetTensorTypeAndShape);
EXPECT_ENTRY(kMemoryInfoGetName, MemoryInfoGetName);
EXPECT_ENTRY(kReleaseStatus, ReleaseStatus);
EXPECT_ENTRY(kReleaseTensorTypeAndShapeInfo, ReleaseTensorTypeAndShapeInfo);
EXPECT_ENTRY(kReleaseValue, ReleaseValue);
EXPECT_ENTRY(kBindInput, BindInput);
EXPECT_ENTRY(kBindOutput, BindOutput);
EXPECT_ENTRY(kBindOutputToDevice, BindOutputToDevice);
EXPECT_ENTRY(kClearBoundInputs, ClearBoundInputs);
EXPECT_ENTRY(kClearBoundOutputs, ClearBoundOutputs);
EXPECT_ENTRY(kReleaseIoBinding, ReleaseIoBinding);
EXPECT_ENTRY(kRunWithBinding, RunWithBinding);
EXPECT_ENTRY(kTensorAt, TensorAt);

/// A protocol buffer's field of under 128 bytes.
std::string field(int number, const std::string& bytes) {
  return std::string{static_cast<char>(number << 3 | 2), static_cast<char>(bytes.size())} + bytes;
}

/// y = Relu(x), for floats.
std::string model() {
  const std::string floats = field(2, field(1, "\x08\x01"));
  const std::string node = field(1, "x") + field(2, "y") + field(4, "Relu");
  const std::string graph =
      field(1, node) + field(2, "g") + field(11, field(1, "x") + floats) + field(12, field(1, "y") + floats);
  return "\x08\x08" + field(7, graph) + field(8, "\x10\x0d");
}

class OnnxRuntime : public testing::Test {
 protected:
  Ort::Value wrap(void* data, int64_t count) {
    return Ort::Value::CreateTensor<float>(cpu_, static_cast<float*>(data), count, &count, 1);
  }

  Ort::Value run(const Ort::Value& input) {
    const char *in = "x", *out = "y";
    return std::move(session_.Run({}, &in, &input, 1, &out, 1)[0]);
  }

  Ort::IoBinding makeBinding() { return Ort::IoBinding(session_); }
  void run(const Ort::IoBinding& binding) { session_.Run({}, binding); }

 private:
  Ort::Env environment_;
  std::string model_ = model();
  Ort::Session session_{environment_, model_.data(), model_.size(), Ort::SessionOptions()};
  Ort::MemoryInfo cpu_ = Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault);
};

TEST_F(OnnxRuntime, CorrectUseIsSilent) {
  EXPECT_EQ(run(wrap(std::vector<float>{-1, 2}.data(), 2)).GetTensorData<float>() != nullptr, true);
  const Ort::Value neverRead = wrap(std::vector<float>(2).data(), 2);
  EXPECT_EQ(neverRead.GetTensorTypeAndShapeInfo().GetElementCount(), 2U);
  float values[] = {-1, 2};
  const Ort::Value result = run(wrap(values, 2));
  EXPECT_EQ(result.GetTensorData<float>()[1], 2);
}

TEST_F(OnnxRuntime, FreedBeforeRun) {
  const Ort::Value input = wrap(std::vector<float>(4).data(), 4);
  EXPECT_TENSORSAN_REPORT("dangling-buffer", run(input));
}

TEST_F(OnnxRuntime, CorrectBindingsReplaceDeadBuffers) {
  Ort::IoBinding binding = makeBinding();
  for (const float value : {1.F, 2.F}) {
    std::vector<float> input(4, value), output(4);
    binding.BindInput("x", wrap(input.data(), 4));
    binding.BindOutput("y", wrap(output.data(), 4));
    run(binding);
    EXPECT_EQ(output[3], value);
  }
  std::vector<float> input(4);
  binding.BindInput("x", wrap(input.data(), 4));
  binding.BindOutput("y", Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault));
  run(binding);
}

TEST_F(OnnxRuntime, FreedWhileBound) {
  std::vector<float> input(4), output(4);
  Ort::IoBinding binding = makeBinding();
  binding.BindInput("x", wrap(std::vector<float>(4).data(), 4));
  binding.BindOutput("y", wrap(output.data(), 4));
  EXPECT_TENSORSAN_REPORT("dangling-buffer", run(binding));
  binding.BindInput("x", wrap(input.data(), 4));
  binding.BindOutput("y", wrap(std::vector<float>(4).data(), 4));
  EXPECT_TENSORSAN_REPORT("dangling-buffer", run(binding));
  const Ort::Value deadAlready = wrap(std::vector<float>(4).data(), 4);
  binding.BindOutput("y", deadAlready);
  EXPECT_TENSORSAN_REPORT("dangling-buffer", run(binding));
}

TEST_F(OnnxRuntime, PinnedMemoryIsTheHosts) {
  const Ort::MemoryInfo pinned("CudaPinned", OrtDeviceAllocator, 0, OrtMemTypeCPUOutput);
  std::vector<float> floats(4);
  const int64_t count = 5;
  EXPECT_TENSORSAN_REPORT("buffer-overrun", Ort::Value::CreateTensor<float>(pinned, floats.data(), count, &count, 1));
}

TEST_F(OnnxRuntime, OverstatedCountAndWrongType) {
  std::vector<float> floats(4);
  std::vector<double> doubles(4);
  EXPECT_TENSORSAN_REPORT("buffer-overrun", wrap(floats.data(), 5));
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", wrap(doubles.data(), 4));
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", wrap(floats.data(), 4).GetTensorMutableData<int64_t>());
  EXPECT_TENSORSAN_REPORT("dtype-mismatch", wrap(floats.data(), 4).GetTensorData<int32_t>());
}

TEST_F(OnnxRuntime, PointerIntoAValueOfItsOwn) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "AddressSanitizer ends the process";
#endif
  const auto make = [] {
    const int64_t count = 16;
    return Ort::Value::CreateTensor<float>(Ort::AllocatorWithDefaultOptions(), &count, 1);
  };
  const Ort::Value value = make();
  std::vector<float> copy(17);
  EXPECT_TENSORSAN_REPORT("buffer-overrun", std::copy_n(value.GetTensorData<float>(), copy.size(), copy.data()));
  const volatile float* stale = make().GetTensorData<float>();
  EXPECT_TENSORSAN_REPORT("dangling-buffer", copy[0] = stale[8]);
}

}  // namespace
