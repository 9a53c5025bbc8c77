// The kinds are tested.
// run: never
#include <torch/script.h>
#include <torch/torch.h>

#include <stdexcept>
#include <string>

class PoseEstimator {
 public:
  explicit PoseEstimator(const std::string& path) : net_(torch::jit::load(path)) {}

  torch::Tensor run(const torch::Tensor& image) {
    const torch::IValue result = net_.forward({image});
    if (!result.isTuple()) throw std::runtime_error("expected heat maps and offsets");
    // proved: kind
    const auto parts = result.toTuple();
    TORCH_CHECK(parts->elements()[0].isTensor() && parts->elements()[1].isTensor());
    // proved: kind
    return parts->elements()[0].toTensor() + parts->elements()[1].toTensor();
  }

 private:
  torch::jit::Module net_;
};
