// The loop skips the frame.
// run: never
#include <torch/script.h>
#include <torch/torch.h>

#include <iostream>
#include <memory>
#include <vector>

float totalScore(const std::shared_ptr<torch::jit::Module>& net, const std::vector<torch::Tensor>& frames) {
  float total = 0;
  for (const torch::Tensor& frame : frames) {
    const torch::IValue score = net->forward({frame});
    if (!score.isTensor()) {
      std::cerr << "unexpected " << score.tagKind() << '\n';
      continue;
    }
    // proved: kind
    total += score.toTensor().item<float>();
  }
  return total;
}
