// Rows come first.
#include <torch/torch.h>

#include <opencv2/core.hpp>

int main() {
  cv::Mat spectrogram = cv::Mat::zeros(8, 20, CV_32FC1);
  spectrogram.row(0).setTo(1);
  const cv::Size size = spectrogram.size();
  // proved: layout
  const auto bands = torch::from_blob(spectrogram.ptr<float>(), {size.height, size.width});
  return bands[0].sum().item<float>() == 20.0f ? 0 : 1;
}
