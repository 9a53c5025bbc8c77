// Structs of three floats are rows of three floats.
#include <torch/torch.h>

#include <vector>

struct Point {
  float x, y, z;
};

int main() {
  std::vector<Point> cloud(5, Point{1, 2, 3});
  // proved: dtype
  const auto points = torch::from_blob(cloud.data(), {5, 3}, torch::kFloat32);
  return points.sum().item<float>() == 30.0f ? 0 : 1;
}
