// Values that a run reads or makes, while their memory lives.
// run: never
#include <onnxruntime_cxx_api.h>

#include <opencv2/core.hpp>
#include <vector>

static Ort::Value over(std::vector<float>& values) {
  const int64_t length = 6;
  // proved: dtype
  return Ort::Value::CreateTensor<float>(Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault),
                                         values.data(), 6, &length, 1);
}

void startedLate(Ort::Session& session, const char* const* names, Ort::Value* outputs, std::vector<float>& kept) {
  std::vector<float> values(6);
  const Ort::Value input = over(kept);
  values = std::vector<float>();
  session.RunAsync({}, names, &input, 1, names, outputs, 1, nullptr, nullptr);
}

float outputInASlot(Ort::Session& session, const char* const* names, const Ort::Value& input) {
  Ort::Value output(nullptr);
  session.Run({}, names, &input, 1, names, &output, 1);
  // proved: lifetime
  const float* scores = output.GetTensorData<float>();
  return scores[0];
}

void namesFromAList(Ort::Session& session, const char* const* names, std::vector<float>& kept) {
  Ort::IoBinding binding(session);
  {
    std::vector<float> values(6);
    binding.BindOutput(names[0], over(values));
  }
  binding.BindOutput(names[0], over(kept));
  session.Run({}, binding);
}

double halvesOfAParameter(Ort::Value& value) {
  // proved: lifetime
  const cv::Mat scores(2, 3, CV_16F, value.GetTensorMutableData<Ort::Float16_t>());
  return cv::sum(scores)[0];
}

Ort::Value batchOfAnySize(const Ort::MemoryInfo& memory, std::vector<float>& values) {
  const int64_t shape[] = {2, 4};
  return Ort::Value::CreateTensor<float>(memory, values.data(), values.size(), shape, 2);
}
