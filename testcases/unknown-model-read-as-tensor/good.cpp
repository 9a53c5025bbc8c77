// An isTensor() test, a TORCH_CHECK and an early return each guard a conversion.
#include <torch/script.h>
#include <torch/torch.h>

#include <fstream>
#include <sstream>
#include <string>

torch::jit::Module compileModel(const std::string& path) {
  std::ifstream file(path);
  std::stringstream source;
  source << file.rdbuf();
  torch::jit::Module model("model");
  model.define(source.str());
  return model;
}

torch::Tensor segment(torch::jit::Module& model, const torch::Tensor& image) {
  const torch::IValue result = model.forward({image});
  // proved: kind
  if (result.isTensor()) return result.toTensor();
  return image;
}

torch::Tensor segmentOrThrow(torch::jit::Module& model, const torch::Tensor& image) {
  const torch::IValue result = model.forward({image});
  TORCH_CHECK(result.isTensor(), "the model returned ", result.tagKind());
  // proved: kind
  return result.toTensor();
}

torch::Tensor segmentOrNothing(torch::jit::Module& model, const torch::Tensor& image) {
  const torch::IValue result = model.forward({image});
  if (!result.isTensor()) return {};
  // proved: kind
  return result.toTensor();
}

int main() {
  torch::jit::Module model = compileModel("model.script");
  return segment(model, torch::ones({2, 2})).numel() == 4 ? 0 : 1;
}
