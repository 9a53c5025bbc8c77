// The caller takes the second.
#include <torch/script.h>
#include <torch/torch.h>

int main() {
  torch::jit::Module detector("detector");
  detector.define("def forward(self, x):\n  return x[:, :4], x[:, 4]\n");
  // proved: kind
  const auto outputs = detector.forward({torch::ones({3, 5})}).toTuple();
  // proved: kind
  const torch::Tensor scores = outputs->elements().at(1).toTensor();
  return scores.size(0) == 3 ? 0 : 1;
}
