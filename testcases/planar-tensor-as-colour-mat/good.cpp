// The channels are moved last, and the tensor is made contiguous.
#include <torch/torch.h>

#include <cstdint>
#include <opencv2/core.hpp>

double blueLevel(const torch::Tensor& planes) {
  const torch::Tensor bytes = planes.to(torch::kUInt8).permute({1, 2, 0}).contiguous();
  // proved: layout
  const cv::Mat picture(10, 14, CV_8UC3, bytes.data_ptr<uint8_t>());
  return cv::mean(picture)[0];
}

int main() {
  torch::Tensor planes = torch::zeros({3, 10, 14});
  planes[0].fill_(240);
  return blueLevel(planes) == 240.0 ? 0 : 1;
}
