// It keeps a copy.
// run: never
#include <torch/torch.h>

#include <cstdint>

class Tracker {
 public:
  // proved: lifetime
  void setTemplate(float* patch, int64_t side) { template_ = torch::from_blob(patch, {side, side}).clone(); }

  float match(const torch::Tensor& window) const { return (window * template_).sum().item<float>(); }

 private:
  torch::Tensor template_;
};
