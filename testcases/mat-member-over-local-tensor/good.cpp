// copyTo gives the member its own pixels.
#include <torch/torch.h>

#include <opencv2/core.hpp>

struct DepthPreview {
  void update(const torch::Tensor& disparity) {
    const torch::Tensor metres = disparity.reciprocal().contiguous();
    // proved: lifetime
    cv::Mat(6, 8, CV_32FC1, metres.data_ptr<float>()).copyTo(picture);
  }

  cv::Mat picture;
};

int main() {
  DepthPreview preview;
  preview.update(torch::full({6, 8}, 0.5f));
  return cv::mean(preview.picture)[0] == 2.0 ? 0 : 1;
}
