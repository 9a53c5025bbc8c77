// The inner pair is unpacked too.
#include <torch/script.h>
#include <torch/torch.h>

int main() {
  torch::jit::Module cell("cell");
  cell.define("def step(self, x):\n  return x, (x * 2, x * 3)\n");
  // proved: kind
  const auto result = cell.run_method("step", torch::ones({2})).toTuple();
  const torch::IValue& state = result->elements()[1];
  // proved: kind
  const torch::Tensor hidden = state.toTuple()->elements()[0].toTensor();
  return hidden.sum().item<float>() == 4.0f ? 0 : 1;
}
