// The width comes first.
#include <torch/torch.h>

#include <opencv2/core.hpp>

cv::Mat toMat(const torch::Tensor& map) {
  const int height = map.size(0);
  const int width = map.size(1);
  // proved: layout
  return cv::Mat(cv::Size(width, height), CV_32FC1, map.data_ptr<float>()).clone();
}

int main() {
  torch::Tensor map = torch::zeros({4, 10});
  map[0].fill_(1);
  return cv::sum(toMat(map).row(0))[0] == 10.0 ? 0 : 1;
}
