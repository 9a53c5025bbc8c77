// The Mat has one channel.
#include <torch/torch.h>

#include <opencv2/core.hpp>

int main() {
  const torch::Tensor heat = torch::full({20, 30}, 0.5f);
  // proved: size
  const cv::Mat picture(20, 30, CV_32FC1, heat.data_ptr<float>());
  return cv::mean(picture)[0] == 0.5 ? 0 : 1;
}
