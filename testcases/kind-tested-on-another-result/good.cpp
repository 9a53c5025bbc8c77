// Both are tested.
// run: never
#include <torch/script.h>
#include <torch/torch.h>

torch::Tensor gap(torch::jit::Module& teacher, torch::jit::Module& student, const torch::Tensor& batch) {
  const auto wanted = teacher.forward({batch});
  const auto actual = student.forward({batch});
  if (!wanted.isTensor() || !actual.isTensor()) return {};
  // proved: kind
  const torch::Tensor target = wanted.toTensor();
  // proved: kind
  return actual.toTensor() - target;
}
