// Correct code among the same tests.
// run: never
#include <torch/script.h>
#include <torch/torch.h>

#include <algorithm>
#include <cstring>
#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <string>
#include <vector>
using torch::Tensor;

void sink(const Tensor&);
bool wantsGpu();
bool wantsDoubles();
bool isReady();

float hostReadAfterUnrelatedGuard() {
  Tensor scores = torch::ones({4});
  if (wantsGpu()) scores = scores.cuda();
  if (wantsGpu()) return 0;
  return *scores.data_ptr<float>();
}

Tensor viewInElseIf(const std::string& kind) {
  Tensor result = torch::zeros({4});
  if (kind == "ones") {
    result = torch::ones({4});
  } else if (kind == "file") {
    std::vector<float> values(4);
    // proved: dtype, size, lifetime, device
    result = torch::from_blob(values.data(), {4}).clone();
  }
  return result;
}

void samplesWithSkippedFiles(const std::vector<std::string>& paths) {
  cv::Mat small;
  std::vector<Tensor> samples;
  for (const std::string& path : paths) {
    const cv::Mat image = cv::imread(path);
    if (image.empty()) continue;
    cv::resize(image, small, {8, 8});
    const Tensor sample = torch::from_blob(small.data, {8, 8, 3}, torch::kByte).clone();
    samples.push_back(sample);
  }
  sink(torch::stack(samples));
}

void sameQuestionTwiceAroundAScope(torch::jit::Module& model, bool hasBox) {
  std::vector<torch::jit::IValue> inputs{torch::ones({1}, wantsDoubles() ? torch::kDouble : torch::kFloat)};
  if (hasBox) {
    double box[9] = {};
    // proved: dtype, size, lifetime, device
    Tensor view = torch::from_blob(box, {3, 3}, torch::kDouble).clone();
    if (!wantsDoubles()) view = view.to(torch::kFloat);
    inputs.emplace_back(view);
  }
  model.forward(inputs);
}

float indexPastEndBehindAThreshold() {
  const Tensor scores = torch::rand({200});
  const Tensor areas = torch::rand({200});
  // proved: dtype, size, lifetime, device
  const float* score = scores.data_ptr<float>();
  // proved: dtype, size, lifetime, device
  const float* area = areas.data_ptr<float>();
  float total = 0;
  for (int index = 0; index < 200; ++index) {
    if (score[index] < 0.5f) continue;
    total += area[index];
  }
  return total;
}

void otherDepthIsLogged(int bits) {
  cv::Mat image(8, 8, CV_8UC3);
  if (bits == 32) image.convertTo(image, CV_32F);
  if (bits != 32) LOG(FATAL) << "unsupported";
  sink(torch::from_blob(image.data, {8, 8, 3}));
}

[[noreturn]] void raiseError();

void nothingRunsAfterAnErrorIsRaised() {
  raiseError();
  torch::ones({4}).data_ptr<double>();
}
