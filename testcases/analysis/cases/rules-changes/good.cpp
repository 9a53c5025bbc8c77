// Layers and tensors that are used as they are after a change of options or data.
// run: never
#include <torch/script.h>
#include <torch/torch.h>

#include <algorithm>
#include <cstring>
using torch::Tensor;
namespace F = torch::nn::functional;

void sink(const Tensor&);

void layerSwitchedToOutOfPlace() {
  static const float kTable[] = {1, -2, 3, 4};
  torch::nn::ReLU relu(torch::nn::ReLUOptions(true));
  relu->options.inplace(false);
  // proved: dtype, size, layout
  sink(relu(torch::from_blob(const_cast<float*>(kTable), {4})));
}

void optionsFromTheCaller(const Tensor& input, const F::ReLUFuncOptions& options) {
  F::relu(input, options);
  sink(input);
}

void normalisedIntoItself(const Tensor& input) {
  F::normalize(input, F::NormalizeFuncOptions().out(input));
  sink(input);
}

void poolingRunToWarmUp(const Tensor& input) {
  F::max_pool2d(input, F::MaxPool2dFuncOptions(2));
  sink(input);
}

float softmaxDtypeFromTheCaller(const F::SoftmaxFuncOptions& options) {
  const Tensor scores = F::softmax(torch::ones({2, 2}, torch::kDouble), options);
  // proved: layout
  return *scores.data_ptr<float>();
}

void weightsReplacedByLargerOnes(float* copy) {
  torch::nn::Linear layer(3, 2);
  layer->weight.set_data(torch::ones({8, 8}));
  // proved: dtype, layout
  std::memcpy(copy, layer->weight.data_ptr(), 64 * sizeof(float));
}

double dataReplacedThroughAnotherHandle() {
  Tensor weights = torch::ones({4});
  const Tensor handle = weights;
  weights.set_data(torch::zeros({4}, torch::kDouble));
  // proved: dtype, size, layout
  return *handle.data_ptr<double>();
}

void addcmulKeepsIntegers() {
  const Tensor counts = torch::ones({2}, torch::kInt);
  const Tensor sums = counts.addcmul(counts, counts, 2.0);
  // proved: dtype, size, layout
  *sums.data_ptr<int>() = 0;
}

void vectorTransposedAndCopied(const Tensor& input, float* copy) {
  if (input.dim() > 1) return;
  const Tensor flipped = input.contiguous().t();
  std::copy_n(flipped.data_ptr<float>(), flipped.numel(), copy);
}

float scriptLongReadAsLong() {
  torch::jit::Module model("labels");
  model.define("def forward(self, x):\n  return x.long()\n");
  const Tensor labels = model.forward({torch::ones({4})}).toTensor();
  // proved: dtype, size, layout
  return *labels.data_ptr<int64_t>();
}
