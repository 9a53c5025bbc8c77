// The result is read as a list.
#include <torch/script.h>
#include <torch/torch.h>

int main() {
  torch::jit::Module pyramid("pyramid");
  pyramid.define("def forward(self, x) -> List[Tensor]:\n  return [x, x[::2]]\n");
  // proved: kind
  const torch::IValue levels = pyramid.forward({torch::ones({8})});
  // proved: kind
  const torch::Tensor coarse = levels.toTensorVector()[1];
  return coarse.size(0) == 4 ? 0 : 1;
}
