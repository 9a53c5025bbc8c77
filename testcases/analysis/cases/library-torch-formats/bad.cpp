// Results that stay channels-last, or stay borrowed.
// run: never
#include <torch/torch.h>

#include <cstring>
#include <vector>

static torch::Tensor planesOver(std::vector<float>& pixels) {
  return torch::from_blob(pixels.data(), {1, 6, 4, 3}).permute({0, 3, 1, 2});
}

void swappedChannels(float* out) {
  std::vector<float> pixels(72);
  const torch::Tensor swapped = planesOver(pixels).flip({1});
  std::memcpy(out, swapped.data_ptr<float>(), 288);  // error: tensor-layout-mismatch
}

void pooled(float* out) {
  std::vector<float> pixels(72);
  const torch::Tensor small = torch::max_pool2d(planesOver(pixels), 2);
  std::memcpy(out, small.data_ptr<float>(), 72);  // error: tensor-layout-mismatch
}

void convolved(float* out) {
  std::vector<float> pixels(72);
  const torch::Tensor maps = torch::conv2d(planesOver(pixels), torch::ones({4, 3, 3, 3}));
  std::memcpy(out, maps.data_ptr<float>(), maps.nbytes());  // error: tensor-layout-mismatch
}

void joined(float* out) {
  std::vector<float> pixels(72);
  const torch::Tensor both = torch::cat({planesOver(pixels), planesOver(pixels)});
  std::memcpy(out, both.data_ptr<float>(), 576);  // error: tensor-layout-mismatch
}

torch::Tensor croppedAndFormatted() {
  std::vector<float> pixels(72);
  return planesOver(pixels).slice(3, 1, 3).to(torch::MemoryFormat::ChannelsLast);  // error: tensor-dangling-buffer
}

void powers(float* out) {
  const torch::Tensor turned = torch::ones({2, 5}).t();
  const torch::Tensor result = torch::pow(turned, 3);
  std::memcpy(out, result.data_ptr<float>(), 40);  // error: tensor-layout-mismatch
}
