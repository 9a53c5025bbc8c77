// The indices are narrowed to bytes first.
#include <torch/torch.h>

#include <opencv2/core.hpp>
#include <tuple>

int countForeground(const torch::Tensor& scores) {
  const torch::Tensor labels = std::get<1>(scores.max(0)).to(torch::kUInt8).contiguous();
  // proved: dtype
  const cv::Mat map(12, 16, CV_8UC1, labels.data_ptr());
  return cv::countNonZero(map);
}

int main() {
  const torch::Tensor scores = torch::stack({torch::zeros({12, 16}), torch::ones({12, 16})});
  return countForeground(scores) == 12 * 16 ? 0 : 1;
}
