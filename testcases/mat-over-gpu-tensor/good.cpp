// The tensor returns to the CPU.
// run: never
#include <torch/torch.h>

#include <opencv2/core.hpp>

class Matting {
 public:
  cv::Mat alpha(const torch::Tensor& logits) const {
    torch::Tensor matte = logits.to(device_).sigmoid().mul(255).to(torch::kUInt8).contiguous();
    matte = matte.to(torch::kCPU);
    // proved: device
    return cv::Mat(64, 64, CV_8UC1, matte.data_ptr()).clone();
  }

 private:
  const torch::Device device_{torch::kCUDA, 0};
};
