// Views of a member and of an argument are returned, and their owners outlive them.
#include <torch/torch.h>

#include <memory>
#include <vector>

class Lattice {
 public:
  // proved: lifetime
  torch::Tensor view() { return torch::from_blob(spins_.data(), {4, 4}); }

 private:
  std::vector<float> spins_ = std::vector<float>(16, 1.0f);
};

// proved: lifetime
torch::Tensor viewOf(std::vector<float>& field) { return torch::from_blob(field.data(), {4, 4}); }

int main() {
  std::vector<float> field(16, 2.0f);
  auto lattice = std::make_shared<Lattice>();
  const auto keeper = lattice;
  const torch::Tensor spins = lattice->view();
  lattice = nullptr;
  return (spins * viewOf(field)).sum().item<float>() == 32.0f ? 0 : 1;
}
