// Moving the vector away keeps its storage.
#include <torch/torch.h>

#include <utility>
#include <vector>

int main() {
  std::vector<float> pending(10, 1.0f);
  // proved: lifetime
  const auto batch = torch::from_blob(pending.data(), {10});
  const std::vector<float> inFlight = std::move(pending);
  pending = std::vector<float>(10, 7.0f);
  return batch.sum().item<float>() == 10.0f ? 0 : 1;
}
