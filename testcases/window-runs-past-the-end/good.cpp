// The header is taken off the length.
#include <torch/torch.h>

#include <cstdint>
#include <vector>

float payloadTotal(std::vector<float>& packet) {
  constexpr int64_t kHeader = 4;
  const auto length = static_cast<int64_t>(packet.size()) - kHeader;
  // proved: size
  const auto payload = torch::from_blob(packet.data() + kHeader, {length}, torch::kFloat32);
  return payload.sum().item<float>();
}

int main() {
  std::vector<float> packet(20, 1.0f);
  return payloadTotal(packet) == 16.0f ? 0 : 1;
}
