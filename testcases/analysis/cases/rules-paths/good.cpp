// Tests that agree with each other, and paths that cannot be taken.
// run: never
// checker: --devices=cpu,cuda
#include <torch/script.h>
#include <torch/torch.h>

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
  float halfUndoneAfterUnseenMethod() {
    Tensor scores = torch::ones({4});
    if (usesHalf_) scores = scores.to(torch::kHalf);
    warmUp();
    if (usesHalf_) scores = scores.to(torch::kFloat);
    return *scores.data_ptr<float>();
  }

  Tensor copiedOnHostBeforeUnseenMethod() {
    std::vector<float> values(8);
    // proved: dtype, size, device
    Tensor input = torch::from_blob(values.data(), {8});
    if (device_.is_cpu()) input = input.clone();
    warmUp();
    return input.to(device_);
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

float halfUndoneAfterOptionsAreLent(Options& options) {
  Tensor scores = torch::ones({4});
  if (options.usesHalf) scores = scores.to(torch::kHalf);
  describe(options);
  if (options.usesHalf) scores = scores.to(torch::kFloat);
  return *scores.data_ptr<float>();
}

float environmentAskedTwice() {
  Tensor scores = torch::ones({4});
  if (std::getenv("USE_HALF")) scores = scores.to(torch::kHalf);
  if (std::getenv("USE_HALF")) scores = scores.to(torch::kFloat);
  return *scores.data_ptr<float>();
}

std::error_code readWeights(std::vector<float>& weights) {
  if (coin()) return std::make_error_code(std::errc::io_error);
  weights.resize(100);
  return {};
}

void errorCodeTested() {
  std::vector<float> weights;
  if (readWeights(weights)) return;
  // proved: dtype, device
  sink(torch::from_blob(weights.data(), {100}));
}

float gpusCountedThenAskedFor() {
  Tensor scores = torch::ones({4});
  if (torch::cuda::device_count() > 0) scores = scores.cuda();
  if (torch::cuda::is_available()) scores = scores.cpu();
  // proved: dtype, size, lifetime, device
  return *scores.data_ptr<float>();
}

enum class Range { Unit, Signed };

void switchConvertsEveryRange(Range range) {
  cv::Mat image(8, 8, CV_8UC3);
  switch (range) {
    case Range::Unit:
      image.convertTo(image, CV_32F, 1 / 255.0);
      break;
    case Range::Signed:
      image.convertTo(image, CV_32F, 2 / 255.0, -1);
      break;
  }
  sink(torch::from_blob(image.data, {8, 8, 3}));
}

void chainConvertsEveryRange(Range range) {
  cv::Mat image(8, 8, CV_8UC3);
  if (range == Range::Unit) image.convertTo(image, CV_32F, 1 / 255.0);
  if (range == Range::Signed) image.convertTo(image, CV_32F, 2 / 255.0, -1);
  sink(torch::from_blob(image.data, {8, 8, 3}));
}

void bitsOutsideTheAlternatives(int bits) {
  if (bits == 8 || bits == 16) {
    const Tensor samples = torch::zeros({4}, torch::kShort);
    if (bits == 32) *samples.data_ptr<float>() = 1;
  }
}

struct Message {
  [[noreturn]] ~Message();
  Message& operator<<(const char* text);
};

void otherDepthsAreFatal(int bits) {
  cv::Mat image(8, 8, CV_8UC3);
  if (bits == 32) image.convertTo(image, CV_32F);
  if (bits != 32) Message() << "unsupported depth";
  sink(torch::from_blob(image.data, {8, 8, 3}));
}

void fatalError(const char* message);

void helperWithNoBodyMayEndTheProgram(int bits) {
  cv::Mat image(8, 8, CV_8UC3);
  if (bits == 32) image.convertTo(image, CV_32F);
  if (bits != 32) fatalError("unsupported depth");
  sink(torch::from_blob(image.data, {8, 8, 3}));
}

void require(bool condition);

void helperWithNoBodyMayAssert(bool isNormalised) {
  require(isNormalised);
  cv::Mat image(8, 8, CV_8UC3);
  if (isNormalised) image.convertTo(image, CV_32F);
  sink(torch::from_blob(image.data, {8, 8, 3}));
}

struct Pipeline {
  virtual ~Pipeline() = default;
  virtual void prepare(cv::Mat&) {}

  void hookMayConvert() {
    cv::Mat image(8, 8, CV_8UC3);
    prepare(image);
    sink(torch::from_blob(image.data, {8, 8, 3}, torch::kFloat));
  }
};

struct Source {
  virtual ~Source() = default;
  virtual void fill(std::vector<float>& values) { values.resize(10); }

  void overrideMayFillMore() {
    std::vector<float> values;
    fill(values);
    // proved: dtype, device
    sink(torch::from_blob(values.data(), {100}));
  }
};

struct LongSource : Source {
  void fill(std::vector<float>& values) override { values.resize(100); }
};

void typeNamedByStrcmp() {
  std::vector<float> values(8);
  const char* type = "f32";
  const auto dtype = std::strcmp(type, "f32") == 0 ? torch::kFloat : torch::kInt;
  // proved: dtype, size, device
  sink(torch::from_blob(values.data(), {8}, dtype));
}

void typeNamedByStringView() {
  std::vector<float> values(8);
  const std::string_view type = "f32";
  // proved: dtype, size, device
  sink(torch::from_blob(values.data(), {8}, type == "f32" ? torch::kFloat : torch::kInt));
}

void typeNamedByCompare() {
  std::vector<float> values(8);
  const std::string type = "f32";
  const auto dtype = type.compare("f32") == 0 ? torch::kFloat : torch::kInt;
  // proved: dtype, size, device
  sink(torch::from_blob(values.data(), {8}, dtype));
}

template <class T>
void wrapByTypeid(std::vector<T>& values) {
  const auto dtype = typeid(T) == typeid(float) ? torch::kFloat : torch::kInt;
  // proved: dtype, device
  sink(torch::from_blob(values.data(), {8}, dtype));
}
void floatsChosenByTypeid(std::vector<float>& values) { wrapByTypeid(values); }

void depthFoundInTable() {
  const std::map<int, torch::Dtype> dtypes{{CV_16S, torch::kShort}, {CV_32F, torch::kFloat}};
  const cv::Mat image(8, 8, CV_32F);
  const auto found = dtypes.find(image.depth());
  sink(torch::from_blob(image.data, {8, 8}, found == dtypes.end() ? torch::kByte : found->second));
}

void tagRulesOutTheTensor() {
  const torch::jit::IValue value = 3;
  if (value.tagKind() == "Tensor") sink(value.toTensor());
}

Tensor unsetOnlyAfterAFailure(torch::jit::Module& model) {
  torch::jit::IValue output;
  std::string failure;
  try {
    output = model.forward({});
  } catch (const c10::Error& error) {
    failure = error.what();
  }
  if (!failure.empty()) return {};
  return output.toTensor();  // warning: tensor-unchecked-ivalue
}

void thirdAttemptReadsTheTuple() {
  torch::jit::Module model("pair");
  model.define("def forward(self, x):\n  return x, x\n");
  // proved: kind
  const auto output = model.forward({torch::ones({1})});
  try {
    sink(output.toTensor());
  } catch (const c10::Error&) {
    try {
      sink(output.toTensorVector()[0]);
    } catch (const c10::Error&) {
      sink(output.toTuple()->elements()[0].toTensor());
    }
  }
}

Tensor stackReadAfterRun(torch::jit::Module& model) {
  std::vector<torch::jit::IValue> stack{3, 4};
  model.get_method("forward").run(stack);
  return stack.front().toTensor();
}

bool viewTriedForItsException(const Tensor& boxes) {
  try {
    boxes.view({-1, 4});
  } catch (const c10::Error&) {
    return false;
  }
  sink(boxes);
  return true;
}
