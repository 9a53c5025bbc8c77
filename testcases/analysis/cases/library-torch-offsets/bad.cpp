// Copies that overrun the result of an operator.
// run: never
#include <torch/torch.h>

#include <cstring>
#include <vector>

void bytesAsFloats(float* out) {
  const torch::Tensor floats = torch::zeros({40}, torch::kUInt8).view(torch::kFloat);
  std::memcpy(out, floats.data_ptr<float>(), 44);  // error: tensor-buffer-overrun
}

void raveledTranspose(float* out) {
  const torch::Tensor flat = torch::ones({2, 5}).t().ravel();
  std::memcpy(out, flat.data_ptr<float>(), 44);  // error: tensor-buffer-overrun
}

void outerProduct(float* out) {
  const torch::Tensor row = torch::ones({3});
  const torch::Tensor square = torch::atleast_2d(row);
  std::memcpy(out, square.data_ptr<float>(), 36);  // error: tensor-buffer-overrun
}

void droppedOut(float* out, bool training) {
  const torch::Tensor kept = torch::dropout(torch::ones({10}), 0.5, false);
  std::memcpy(out, kept.data_ptr<float>(), 44);  // error: tensor-buffer-overrun
}

void binCentres(float* out) {
  const torch::Tensor centres = torch::arange(1.0, 3);
  std::memcpy(out, centres.data_ptr<float>(), 12);  // error: tensor-buffer-overrun
}
