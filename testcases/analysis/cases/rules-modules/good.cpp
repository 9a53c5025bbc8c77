// Layers and script modules that are given what they take, and read as what they return.
// run: never
#include <torch/script.h>
#include <torch/torch.h>

#include <cstring>
#include <string>
#include <vector>
using torch::Tensor;
namespace nn = torch::nn;

void sink(const Tensor&);

void recurrentLayersGivenFloats() {
  const Tensor steps = torch::ones({2, 1, 3}, torch::kFloat);
  nn::LSTM(3, 2)->forward(steps);
  nn::GRU(3, 2)->forward(steps);
  nn::RNN(3, 2)->forward(steps);
  nn::LSTMCell(3, 2)->forward(steps[0]);
  nn::GRUCell(3, 2)->forward(steps[0]);
}

void convolutionsGivenFloats() {
  const Tensor signal = torch::ones({1, 3, 4}, torch::kFloat);
  sink(nn::Conv1d(3, 2, 1)(signal));
  sink(nn::ConvTranspose1d(3, 2, 1)(signal));
}

void layerMadeDoubleGivenDoubles() {
  nn::Linear layer(3, 2);
  layer->to(torch::kDouble);
  sink(layer(torch::ones({1, 3}, torch::kDouble)));
}

void embeddingMadeDoubleGivenInts() {
  nn::Embedding layer(3, 2);
  layer->to(torch::kDouble);
  sink(layer(torch::ones({1}, torch::kInt)));
}

void layerWithReplacedWeightGivenDoubles() {
  nn::Linear layer(nn::LinearOptions(3, 2).bias(false));
  layer->weight = torch::ones({2, 3}, torch::kDouble);
  sink(layer(torch::ones({1, 3}, torch::kDouble)));
}

void sequenceGivenFloats() {
  nn::Sequential layers(nn::Linear(3, 2), nn::ReLU());
  sink(layers->forward(torch::ones({1, 3}, torch::kFloat)));
}

void extendedSequenceGivenFloats() {
  nn::Sequential layers;
  layers->push_back(nn::Linear(3, 2));
  sink(layers->forward(torch::ones({1, 3}, torch::kFloat)));
}

void linearWidthFromOptionsFits() {
  nn::Linear layer(nn::LinearOptions(3, 5).bias(false));
  const Tensor scores = layer(torch::ones({2, 3}));
  float copy[10];
  // proved: dtype, size, layout, lifetime
  std::memcpy(copy, scores.data_ptr(), scores.nbytes());
}

void sequenceResultFits() {
  nn::Sequential layers(nn::Linear(3, 8), nn::Linear(8, 5));
  const Tensor scores = layers->forward(torch::ones({2, 3}));
  float copy[10];
  // proved: dtype, size, layout, lifetime
  std::memcpy(copy, scores.data_ptr(), scores.nbytes());
}

void activationKeepsPackedOrder() {
  nn::ReLU activation(nn::ReLUOptions(false));
  const Tensor result = activation(torch::ones({2, 3}).t().contiguous());
  float copy[6];
  // proved: dtype, size, layout, lifetime
  std::memcpy(copy, result.data_ptr(), sizeof copy);
}

void functionalResultsAsDoubles() {
  namespace functional = nn::functional;
  const Tensor images = torch::ones({1, 1, 4, 4}, torch::kDouble);
  // proved: dtype, size, layout, lifetime
  functional::normalize(images).data_ptr<double>();
  // proved: dtype, size, layout, lifetime
  functional::pad(images, functional::PadFuncOptions({1, 1})).data_ptr<double>();
  // proved: dtype, size, layout, lifetime
  functional::conv2d(images, images).data_ptr<double>();
  // proved: dtype, size, layout, lifetime
  functional::max_pool2d(images, functional::MaxPool2dFuncOptions(2)).data_ptr<double>();
  // proved: dtype, size, layout, lifetime
  functional::avg_pool2d(images, functional::AvgPool2dFuncOptions(2)).data_ptr<double>();
}

void layerKeepsCopiedInputForBackward() {
  nn::Linear layer(4, 1);
  Tensor loss;
  {
    std::vector<float> values(4);
    // proved: dtype, size, layout, lifetime
    loss = layer(torch::from_blob(values.data(), {1, 4}).clone()).sum();
  }
  loss.backward();
}

torch::jit::Module scripted(const std::string& source) {
  torch::jit::Module module("module");
  module.define(source);
  return module;
}

void scriptGivenTwoInputs() {
  auto module = scripted("def forward(self, x, scale: float = 1.0):\n  return x * scale\n");
  // proved: kind
  module.forward({torch::ones({1}), 2.0});
}

void scriptInputGivenByKeyword() {
  auto module = scripted("def forward(self, x, y):\n  return x + y\n");
  module.forward({torch::ones({1})}, {{"y", torch::ones({1})}});
}

void namedMethodGivenTuple() {
  auto module = scripted("def first(self, pair: Tuple[Tensor, Tensor]):\n  return pair[0]\n");
  const Tensor one = torch::ones({1});
  // proved: kind
  module.run_method("first", std::make_tuple(one, one));
}

void methodObjectReadAsInt() {
  auto module = scripted("def rank(self, x) -> int:\n  return x.dim()\n");
  // proved: kind
  module.get_method("rank")({torch::ones({1})}).toInt();
}

void clonedScriptReadAsTuple() {
  auto module = scripted("def forward(self, x):\n  return x, x\n").clone();
  // proved: kind
  module.forward({torch::ones({1})}).toTuple();
}

void reloadedScriptReadAsTuple() {
  scripted("def forward(self, x):\n  return x, x\n").save("pair.pt");
  // proved: kind
  torch::jit::load("pair.pt").forward({torch::ones({1})}).toTuple();
}

void scriptWeightsMadeDoubleGivenDoubles() {
  torch::jit::Module module("module");
  module.register_parameter("weight", torch::ones({3, 3}), false);
  module.define("def forward(self, x):\n  return torch.matmul(x, self.weight)\n");
  module.to(torch::kDouble);
  // proved: dtype, kind
  module.forward({torch::ones({1, 3}, torch::kDouble)});
}

void replacedAttributeReadAsDouble() {
  torch::jit::Module module("module");
  module.register_attribute("scale", c10::FloatType::get(), 1.0);
  module.setattr("scale", 2.0);
  // proved: kind
  module.attr("scale").toDouble();
}

void scriptComparisonReadAsBools() {
  auto module = scripted("def forward(self, x):\n  return x > 0\n");
  // proved: size, layout, lifetime, kind
  module.forward({torch::ones({2})}).toTensor().data_ptr<bool>();
}

void scriptReductionFits() {
  auto module = scripted("def forward(self, x):\n  return x.sum(dim=1, keepdim=True)\n");
  // proved: kind
  const Tensor sums = module.forward({torch::ones({4, 6})}).toTensor();
  float copy[4];
  // proved: dtype, size, layout, lifetime
  std::memcpy(copy, sums.data_ptr(), sums.nbytes());
}

void scriptSliceOfRowsReadFlat() {
  auto module = scripted("def forward(self, x):\n  return x[:2, :]\n");
  // proved: kind
  const Tensor part = module.forward({torch::ones({4, 6})}).toTensor();
  float copy[12];
  // proved: dtype, size, layout, lifetime
  std::memcpy(copy, part.data_ptr(), sizeof copy);
}

void firstScriptResultReadAsFloats() {
  auto module = scripted("def forward(self, x):\n  return x.sigmoid(), x > 0\n");
  // proved: kind
  const auto results = module.forward({torch::ones({2})}).toTuple();
  // proved: dtype, size, layout, lifetime, kind
  results->elements()[0].toTensor().data_ptr<float>();
}
