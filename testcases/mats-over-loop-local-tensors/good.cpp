// Each Mat is converted into one that owns its pixels.
#include <torch/torch.h>

#include <cstdint>
#include <opencv2/core.hpp>
#include <vector>

int main() {
  const torch::Tensor logits = torch::ones({2, 6, 6});
  std::vector<cv::Mat> masks;
  for (int64_t instance = 0; instance < 2; ++instance) {
    const torch::Tensor mask = (logits[instance] > 0).to(torch::kUInt8);
    // proved: lifetime
    cv::Mat picture(6, 6, CV_8UC1, mask.data_ptr<uint8_t>());
    picture.convertTo(picture, CV_16U);
    masks.push_back(picture);
  }
  return cv::countNonZero(masks[0]) == 36 ? 0 : 1;
}
