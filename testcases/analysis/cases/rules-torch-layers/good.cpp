// Layers and functions of torch::nn, used as their mode, their options and their weights allow.
// run: never
#include <torch/torch.h>

#include <cstring>
#include <vector>
using torch::Tensor;
namespace nn = torch::nn;
namespace F = torch::nn::functional;

void sink(const Tensor&);

constexpr float kTable[] = {1, -2, 3, -4};

float* constants() { return const_cast<float*>(kTable); }
Tensor doubles() { return torch::ones({1, 3, 4, 4}, torch::kDouble); }

Tensor identityOfCopyReturned() {
  std::vector<float> values(6);
  // proved: dtype, size, lifetime, device
  return nn::Identity()(torch::from_blob(values.data(), {6}).clone());
}

Tensor dropoutInTrainingReturned() {
  std::vector<float> values(6);
  nn::Dropout dropout(0.5);
  dropout->eval();
  dropout->train();
  // proved: dtype, size, device
  return dropout(torch::from_blob(values.data(), {6})).clone();
}

Tensor sequenceThatActivatesReturned() {
  std::vector<float> values(6);
  nn::Sequential layers(nn::Dropout(0.5), nn::ReLU());
  layers->eval();
  // proved: dtype, size, lifetime, device
  return layers->forward(torch::from_blob(values.data(), {6}));
}

Tensor transposedViewFlattenedByLayer() {
  std::vector<float> values(6);
  // proved: dtype, size, lifetime, device
  return nn::Flatten()(torch::from_blob(values.data(), {1, 2, 3}).transpose(1, 2));
}

Tensor activationOutOfPlaceReturned() {
  std::vector<float> values(6);
  // proved: dtype, size, lifetime, device
  return nn::ReLU(nn::ReLUOptions(false))(torch::from_blob(values.data(), {6}));
}

void layersActivateConstantsOutOfPlace() {
  // proved: dtype, size, lifetime, device
  sink(nn::ReLU(nn::ReLUOptions(false))(torch::from_blob(constants(), {4})));
  // proved: dtype, size, lifetime, device
  sink(nn::ReLU6(nn::ReLU6Options(false))(torch::from_blob(constants(), {4})));
  // proved: dtype, size, lifetime, device
  sink(nn::SELU(nn::SELUOptions(false))(torch::from_blob(constants(), {4})));
  // proved: dtype, size, lifetime, device
  sink(nn::ELU(nn::ELUOptions().inplace(false))(torch::from_blob(constants(), {4})));
  // proved: dtype, size, lifetime, device
  sink(nn::LeakyReLU(nn::LeakyReLUOptions().inplace(false))(torch::from_blob(constants(), {4})));
}

void functionsActivateConstantsOutOfPlace() {
  // proved: dtype, size, lifetime, device
  sink(F::relu(torch::from_blob(constants(), {4}), F::ReLUFuncOptions().inplace(false)));
  // proved: dtype, size, lifetime, device
  sink(F::relu6(torch::from_blob(constants(), {4}), F::ReLU6FuncOptions().inplace(false)));
  // proved: dtype, size, lifetime, device
  sink(F::selu(torch::from_blob(constants(), {4}), F::SELUFuncOptions().inplace(false)));
  // proved: dtype, size, lifetime, device
  sink(F::elu(torch::from_blob(constants(), {4}), F::ELUFuncOptions().inplace(false)));
  // proved: dtype, size, lifetime, device
  sink(F::leaky_relu(torch::from_blob(constants(), {4}), F::LeakyReLUFuncOptions().inplace(false)));
}

void copiedConstantsInitialised() {
  // proved: dtype, size, lifetime, device
  nn::init::zeros_(torch::from_blob(constants(), {4}).clone());
  // proved: dtype, size, lifetime, device
  nn::init::uniform_(torch::from_blob(constants(), {4}).clone());
}

void normsGivenFloats() {
  const Tensor pixels = torch::ones({2, 3, 2, 2}, torch::kFloat);
  sink(nn::BatchNorm2d(3)(pixels));
  sink(nn::LayerNorm(nn::LayerNormOptions({2}))(pixels));
}

void normWithoutWeightsGivenDoubles() {
  sink(nn::LayerNorm(nn::LayerNormOptions({4}).elementwise_affine(false))(doubles()));
}

void laterLayerOfSequenceGivenFloats() {
  nn::Sequential layers(nn::Flatten(), nn::ReLU(), nn::Linear(48, 2));
  sink(layers->forward(doubles().to(torch::kFloat)));
}

void layerGivenSquashedIntegers() {
  const Tensor counts = torch::ones({1, 3}, torch::kInt);
  sink(nn::Linear(3, 2)(nn::Sigmoid()(counts)));
}

void lossesGivenInt64Labels() {
  const Tensor scores = torch::ones({2, 3});
  const Tensor labels = torch::zeros({2}, torch::kLong);
  sink(nn::CrossEntropyLoss()(scores, labels));
  sink(nn::NLLLoss()(scores, labels));
  sink(F::one_hot(labels, 3));
}

void crossEntropyGivenProbabilities() {
  const Tensor scores = torch::ones({2, 3});
  sink(nn::CrossEntropyLoss()(scores, scores));
  sink(F::cross_entropy(scores, scores));
}

void functionsOfDoublesAsDoubles() {
  // proved: dtype, size, lifetime, device
  F::softmax(doubles(), 1).data_ptr<double>();
  // proved: dtype, size, lifetime, device
  F::log_softmax(doubles(), 1).data_ptr<double>();
  // proved: dtype, size, lifetime, device
  F::gelu(doubles()).data_ptr<double>();
  // proved: dtype, size, lifetime, device
  F::silu(doubles()).data_ptr<double>();
  // proved: dtype, size, lifetime, device
  F::relu(doubles()).data_ptr<double>();
}

void softmaxWithDtypeAsFloats() {
  // proved: size, lifetime, device
  F::softmax(doubles(), F::SoftmaxFuncOptions(1).dtype(torch::kFloat)).data_ptr<float>();
}

// proved: dtype, size, lifetime, device
void oneHotAsInt64() { F::one_hot(torch::arange(3), 3).data_ptr<int64_t>(); }
void interpolatedFits() {
  const Tensor result = F::interpolate(doubles(), F::InterpolateFuncOptions().size(std::vector<int64_t>{2, 5}));
  double copy[30];
  // proved: dtype, size, lifetime, device
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void outputOfChangedOptionsFits() {
  const Tensor result = nn::Linear(nn::LinearOptions(3, 2).out_features(5))(torch::ones({1, 3}));
  float copy[5];
  // proved: dtype, size, lifetime, device
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void normalisedForGood(Tensor features) {
  features = F::normalize(features);
  sink(features);
}

void rectifiedForGood(Tensor features) {
  F::relu(features, F::ReLUFuncOptions(true));
  sink(features);
}

void weightsAsFloats() {
  const nn::Conv2d layer(3, 2, 1);
  // proved: dtype, size, lifetime, device
  layer->weight.data_ptr<float>();
  // proved: dtype, size, lifetime, device
  layer->bias.data_ptr<float>();
}

void weightsMadeDoubleAsDoubles() {
  nn::Linear layer(3, 2);
  sink(layer->weight);
  layer->to(torch::kDouble);
  // proved: dtype, size, lifetime, device
  layer->weight.data_ptr<double>();
}

void copyIntoWeightsFits() {
  const nn::Linear layer(3, 2);
  const std::vector<float> values(8);
  // proved: dtype, size, lifetime, device
  std::memcpy(layer->weight.data_ptr(), values.data(), 6 * sizeof(float));
}

float weightsOnGpuReadFromCopy() {
  nn::Linear layer(3, 2);
  layer->to(torch::kCUDA);
  // proved: dtype, size, lifetime, device
  return *layer->weight.cpu().data_ptr<float>();
}

float parametersOnHostRead() {
  nn::Linear layer(3, 2);
  layer->to(torch::kCPU);
  float sum = 0;
  // proved: lifetime
  for (const Tensor& parameter : layer->parameters()) sum += *parameter.data_ptr<float>();
  return sum;
}

Tensor reshapeTo(const Tensor& input, at::IntArrayRef shape) { return input.reshape(shape); }

nn::Functional layerBoundToOwnedShape() { return nn::Functional(reshapeTo, std::vector<int64_t>{2, 3}); }
void layerOfListMadeDoubleGivenDoubles() {
  nn::Linear layer(4, 2);
  nn::ModuleList(layer)->to(torch::kDouble);
  sink(layer(doubles()));
}
