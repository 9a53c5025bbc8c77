// Each branch converts to what it found.
// run: never
#include <torch/script.h>
#include <torch/torch.h>

torch::Tensor firstOutput(torch::jit::Module& model, const torch::Tensor& input) {
  const torch::IValue result = model.forward({input});
  if (result.isTuple()) {
    // proved: kind
    const torch::IValue first = result.toTuple()->elements()[0];
    // proved: kind
    if (first.isTensor()) return first.toTensor();
  }
  // proved: kind
  return result.isTensor() ? result.toTensor() : torch::Tensor();
}
