// The tensor is made with the doubles' dtype.
#include <torch/torch.h>

#include <array>
#include <cstring>

int main() {
  const std::array<double, 6> joints{1, 2, 3, 4, 5, 6};
  torch::Tensor pose = torch::zeros({6}, torch::kFloat64);
  // proved: dtype
  std::memcpy(pose.data_ptr(), joints.data(), pose.nbytes());
  return pose.sum().item<double>() == 21.0 ? 0 : 1;
}
