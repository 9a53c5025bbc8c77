// The shape and the pixels come from the same Mat.
#include <torch/torch.h>

#include <cstdint>
#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>
#include <vector>

int main() {
  const cv::Mat frame(120, 160, CV_8UC3, cv::Scalar::all(30));
  cv::Mat thumbnail;
  cv::resize(frame, thumbnail, {40, 30});
  const std::vector<int64_t> shape{thumbnail.rows, thumbnail.cols, 3};
  // proved: size
  const auto pixels = torch::from_blob(thumbnail.ptr(), shape, torch::kByte);
  return pixels.max().item<int>() == 30 ? 0 : 1;
}
