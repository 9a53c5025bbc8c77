// Tests that disagree, and paths that can be taken.
// run: never
// checker: --devices=cpu,cuda
#include <torch/script.h>
#include <torch/torch.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <opencv2/core.hpp>
#include <string>
#include <string_view>
#include <system_error>
#include <typeinfo>
#include <vector>
using torch::Tensor;

void sink(const Tensor&);
bool coin();

class Detector {
 public:
  float halfKeptAfterUnseenMethod() {
    Tensor scores = torch::ones({4});
    if (usesHalf_) scores = scores.to(torch::kHalf);
    warmUp();
    if (!usesHalf_) scores = scores.to(torch::kFloat);
    return *scores.data_ptr<float>();  // error: tensor-dtype-mismatch
  }

  Tensor copiedOnlyOnGpuBeforeUnseenMethod() {
    std::vector<float> values(8);
    Tensor input = torch::from_blob(values.data(), {8});
    if (device_.is_cuda()) input = input.clone();
    warmUp();
    return input.to(device_);  // error: tensor-dangling-buffer
  }

  void setDevice(torch::Device device) { device_ = device; }

 private:
  void warmUp();
  bool usesHalf_;
  torch::Device device_ = torch::kCPU;
};

struct Options {
  bool usesHalf;
};
void describe(Options&);

float halfKeptAfterOptionsAreLent(Options& options) {
  Tensor scores = torch::ones({4});
  if (options.usesHalf) scores = scores.to(torch::kHalf);
  describe(options);
  if (!options.usesHalf) scores = scores.to(torch::kFloat);
  return *scores.data_ptr<float>();  // error: tensor-dtype-mismatch
}

float environmentAskedOnce() {
  Tensor scores = torch::ones({4});
  if (std::getenv("USE_HALF")) scores = scores.to(torch::kHalf);
  return *scores.data_ptr<float>();  // error: tensor-dtype-mismatch
}

std::error_code readWeights(std::vector<float>& weights) {
  if (coin()) return std::make_error_code(std::errc::io_error);
  weights.resize(100);
  return {};
}

void errorCodeTestedButTooMuchRead() {
  std::vector<float> weights;
  if (readWeights(weights)) return;
  sink(torch::from_blob(weights.data(), {200}));  // error: tensor-buffer-overrun
}

float gpusCountedThenForgotten() {
  Tensor scores = torch::ones({4});
  if (torch::cuda::device_count() > 0) scores = scores.cuda();
  if (!torch::cuda::is_available()) scores = scores.cpu();
  return *scores.data_ptr<float>();  // error: tensor-device-mismatch
}

enum class Range { Unit, Signed, Raw };

void switchMissesOneRange(Range range) {
  cv::Mat image(8, 8, CV_8UC3);
  switch (range) {
    case Range::Unit:
      image.convertTo(image, CV_32F, 1 / 255.0);
      break;
    case Range::Signed:
      image.convertTo(image, CV_32F, 2 / 255.0, -1);
      break;
  }
  sink(torch::from_blob(image.data, {8, 8, 3}));  // error: tensor-dtype-mismatch
}

void chainMissesOneRange(Range range) {
  cv::Mat image(8, 8, CV_8UC3);
  if (range == Range::Unit) image.convertTo(image, CV_32F, 1 / 255.0);
  if (range == Range::Signed) image.convertTo(image, CV_32F, 2 / 255.0, -1);
  sink(torch::from_blob(image.data, {8, 8, 3}));  // error: tensor-dtype-mismatch
}

void bitsAmongTheAlternatives(int bits) {
  if (bits == 8 || bits == 32) {
    const Tensor samples = torch::zeros({4}, torch::kShort);
    if (bits == 32) *samples.data_ptr<float>() = 1;  // error: tensor-dtype-mismatch
  }
}

struct Message {
  ~Message();
  Message& operator<<(const char* text);
};

void otherDepthsAreOnlyLogged(int bits) {
  cv::Mat image(8, 8, CV_8UC3);
  if (bits == 32) image.convertTo(image, CV_32F);
  if (bits != 32) Message() << "unsupported depth";
  sink(torch::from_blob(image.data, {8, 8, 3}));  // error: tensor-dtype-mismatch
}

void logError(const char* message) { std::puts(message); }

void helperIsSeenToReturn(int bits) {
  cv::Mat image(8, 8, CV_8UC3);
  if (bits == 32) image.convertTo(image, CV_32F);
  if (bits != 32) logError("unsupported depth");
  sink(torch::from_blob(image.data, {8, 8, 3}));  // error: tensor-dtype-mismatch
}

void warnUnless(bool condition) {
  if (!condition) std::puts("warning");
}

void helperIsSeenOnlyToWarn(bool isNormalised) {
  warnUnless(isNormalised);
  cv::Mat image(8, 8, CV_8UC3);
  if (isNormalised) image.convertTo(image, CV_32F);
  sink(torch::from_blob(image.data, {8, 8, 3}));  // error: tensor-dtype-mismatch
}

struct Pipeline {
  virtual ~Pipeline() = default;
  void prepare(cv::Mat&) {}

  void emptyMethodDoesNotConvert() {
    cv::Mat image(8, 8, CV_8UC3);
    prepare(image);
    sink(torch::from_blob(image.data, {8, 8, 3}, torch::kFloat));  // error: tensor-dtype-mismatch
  }
};

struct Source {
  virtual ~Source() = default;
  virtual void fill(std::vector<float>& values) { values.resize(10); }

  void onlyImplementationFillsTooFew() {
    std::vector<float> values;
    fill(values);
    sink(torch::from_blob(values.data(), {100}));  // error: tensor-buffer-overrun
  }
};

void typeMisnamedByStrcmp() {
  std::vector<float> values(8);
  const char* type = "i32";
  const auto dtype = std::strcmp(type, "f32") == 0 ? torch::kFloat : torch::kInt;
  sink(torch::from_blob(values.data(), {8}, dtype));  // error: tensor-dtype-mismatch
}

void typeMisnamedByStringView() {
  std::vector<float> values(8);
  const std::string_view type = "i32";
  // error: tensor-dtype-mismatch
  sink(torch::from_blob(values.data(), {8}, type == "f32" ? torch::kFloat : torch::kInt));
}

void typeMisnamedByCompare() {
  std::vector<float> values(8);
  const std::string type = "i32";
  const auto dtype = type.compare("f32") == 0 ? torch::kFloat : torch::kInt;
  sink(torch::from_blob(values.data(), {8}, dtype));  // error: tensor-dtype-mismatch
}

template <class T>
void wrapByTypeid(std::vector<T>& values) {
  const auto dtype = typeid(T) == typeid(double) ? torch::kFloat : torch::kInt;
  sink(torch::from_blob(values.data(), {8}, dtype));  // error: tensor-dtype-mismatch
}
void floatsMissedByTypeid(std::vector<float>& values) { wrapByTypeid(values); }

void depthMissingFromTable() {
  const std::map<int, torch::Dtype> dtypes{{CV_16S, torch::kShort}, {CV_64F, torch::kDouble}};
  const cv::Mat image(8, 8, CV_32F);
  const auto found = dtypes.find(image.depth());
  // error: tensor-dtype-mismatch
  sink(torch::from_blob(image.data, {8, 8}, found == dtypes.end() ? torch::kByte : found->second));
}

void tagLetsTheIntegerThrough() {
  const torch::jit::IValue value = 3;
  if (value.tagKind() == "Int") sink(value.toTensor());  // error: tensor-ivalue-mismatch
}

Tensor neverSet(torch::jit::Module& model) {
  torch::jit::IValue output;
  std::string failure;
  try {
    model.forward({});
  } catch (const c10::Error& error) {
    failure = error.what();
  }
  if (!failure.empty()) return {};
  return output.toTensor();  // error: tensor-ivalue-mismatch
}

void noAttemptReadsTheTuple() {
  torch::jit::Module model("pair");
  model.define("def forward(self, x):\n  return x, x\n");
  const auto output = model.forward({torch::ones({1})});
  try {
    sink(output.toTensor());
  } catch (const c10::Error&) {
    try {
      sink(output.toTensorVector()[0]);  // error: tensor-ivalue-mismatch
    } catch (const c10::Error&) {
      sink(torch::zeros({1}));
    }
  }
}

Tensor stackReadWithoutRun() {
  std::vector<torch::jit::IValue> stack{3, 4};
  return stack.front().toTensor();  // error: tensor-ivalue-mismatch
}

bool viewDroppedInsideTry(const Tensor& boxes) {
  try {
    boxes.view({-1, 4});  // error: tensor-discarded-result
    sink(boxes);
  } catch (const c10::Error&) {
    return false;
  }
  sink(boxes);
  return true;
}
