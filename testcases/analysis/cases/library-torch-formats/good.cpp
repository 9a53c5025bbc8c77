// Results that are contiguous, or are copies.
// run: never
#include <torch/torch.h>

#include <cstring>
#include <vector>

static torch::Tensor planesOver(std::vector<float>& pixels) {
  // proved: layout, lifetime
  return torch::from_blob(pixels.data(), {1, 6, 4, 3}).permute({0, 3, 1, 2});
}

void swappedChannels(float* out) {
  std::vector<float> pixels(72);
  const torch::Tensor swapped = planesOver(pixels).flip({1}).contiguous();
  // proved: layout, lifetime
  std::memcpy(out, swapped.data_ptr<float>(), 288);
}

void pooled(float* out) {
  std::vector<float> pixels(72);
  const torch::Tensor small = torch::max_pool2d(planesOver(pixels).contiguous(), 2);
  // proved: layout, lifetime
  std::memcpy(out, small.data_ptr<float>(), 72);
}

void convolved(float* out) {
  std::vector<float> pixels(72);
  const torch::Tensor maps = torch::conv2d(planesOver(pixels), torch::ones({1, 3, 3, 3}));
  // proved: layout, lifetime
  std::memcpy(out, maps.data_ptr<float>(), maps.nbytes());
}

void joined(float* out) {
  std::vector<float> pixels(72);
  const torch::Tensor both = torch::cat({planesOver(pixels), torch::ones({1, 3, 6, 4})});
  // proved: lifetime
  std::memcpy(out, both.data_ptr<float>(), 576);
}

torch::Tensor croppedAndFormatted() {
  std::vector<float> pixels(72);
  return planesOver(pixels).slice(3, 1, 3).to(torch::MemoryFormat::Contiguous);
}

void powers(float* out) {
  const torch::Tensor turned = torch::ones({2, 5}).t();
  const torch::Tensor result = torch::pow(3, turned);
  // proved: layout, lifetime
  std::memcpy(out, result.data_ptr<float>(), 40);
}
