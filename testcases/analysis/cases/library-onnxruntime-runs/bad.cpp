// Values that a run reads or makes, used after their memory or as another type.
// run: never
#include <onnxruntime_cxx_api.h>

#include <opencv2/core.hpp>
#include <vector>

static Ort::Value over(std::vector<float>& values) {
  const int64_t length = 6;
  return Ort::Value::CreateTensor<float>(Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault),
                                         values.data(), 6, &length, 1);
}

void startedLate(Ort::Session& session, const char* const* names, Ort::Value* outputs, std::vector<float>& kept) {
  std::vector<float> values(6);
  const Ort::Value input = over(values);
  values = std::vector<float>();
  session.RunAsync({}, names, &input, 1, names, outputs, 1, nullptr, nullptr);  // error: tensor-dangling-buffer
}

float outputInASlot(Ort::Session& session, const char* const* names, const Ort::Value& input) {
  Ort::Value output(nullptr);
  session.Run({}, names, &input, 1, names, &output, 1);
  const float* scores = output.GetTensorData<float>();
  output = Ort::Value(nullptr);
  return scores[0];  // error: tensor-dangling-buffer
}

void namesFromAList(Ort::Session& session, const char* const* names, std::vector<float>& kept) {
  Ort::IoBinding binding(session);
  {
    std::vector<float> values(6);
    binding.BindOutput(names[0], over(values));
  }
  binding.BindOutput(names[1], over(kept));
  session.Run({}, binding);  // error: tensor-dangling-buffer
}

double halvesOfAParameter(Ort::Value& value) {
  const cv::Mat scores(2, 3, CV_32F, value.GetTensorMutableData<Ort::Float16_t>());  // error: tensor-dtype-mismatch
  return cv::sum(scores)[0];
}

Ort::Value batchOfAnySize(const Ort::MemoryInfo& memory, std::vector<float>& values) {
  const int64_t shape[] = {-1, 4};
  // error: tensor-buffer-overrun
  return Ort::Value::CreateTensor<float>(memory, values.data(), values.size(), shape, 2);
}
