// The view is cloned.
#include <torch/torch.h>

bool readIntrinsics(float focal, torch::Tensor& matrix) {
  if (focal <= 0) return false;
  float cells[9] = {focal, 0, 0, 0, focal, 0, 0, 0, 1};
  // proved: lifetime
  matrix = torch::from_blob(cells, {3, 3}).clone();
  return true;
}

int main() {
  torch::Tensor matrix;
  if (!readIntrinsics(50, matrix)) return 2;
  return matrix.sum().item<float>() == 101.0f ? 0 : 1;
}
