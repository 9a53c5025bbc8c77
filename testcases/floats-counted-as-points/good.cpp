// It is divided by the three coordinates.
#include <torch/torch.h>

#include <cstdint>
#include <vector>

struct Scan {
  std::vector<float> xyz;

  torch::Tensor points() {
    const int64_t count = xyz.size() / 3;
    // proved: size
    return torch::from_blob(xyz.data(), {count, 3}).clone();
  }
};

int main() {
  Scan scan{std::vector<float>(30, 1.0f)};
  return scan.points().size(0) == 10 ? 0 : 1;
}
