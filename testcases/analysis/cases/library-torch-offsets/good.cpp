// Copies of whole results, whose offset or size the operator does not give away.
// run: never
#include <torch/torch.h>

#include <cstring>
#include <vector>

void bytesAsFloats(float* out) {
  const torch::Tensor floats = torch::zeros({40}, torch::kUInt8).view(torch::kFloat);
  std::memcpy(out, floats.data_ptr<float>(), 40);
}

void raveledTranspose(float* out) {
  const torch::Tensor flat = torch::ones({2, 5}).t().ravel();
  std::memcpy(out, flat.data_ptr<float>(), 40);
}

void outerProduct(float* out) {
  const torch::Tensor row = torch::ones({3});
  const torch::Tensor square = torch::einsum("a,b->ab", {row, row});
  std::memcpy(out, square.data_ptr<float>(), 36);
}

void droppedOut(float* out, bool training) {
  const torch::Tensor kept = torch::dropout(torch::ones({10}), 0.5, training);
  std::memcpy(out, kept.data_ptr<float>(), 40);
}

void binCentres(float* out) {
  const torch::Tensor centres = torch::arange(0.25, 3);
  std::memcpy(out, centres.data_ptr<float>(), 12);
}
