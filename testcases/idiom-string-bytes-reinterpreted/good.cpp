// A serialised message is read as the floats that it holds.
#include <torch/torch.h>

#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

int main() {
  const std::vector<float> sent(8, 1.5f);
  std::string message(32, '\0');
  std::memcpy(message.data(), sent.data(), 32);
  const auto count = static_cast<int64_t>(message.size() / sizeof(float));
  // proved: size
  const auto received = torch::from_blob(message.data(), {count}, torch::kFloat32);
  return received.sum().item<float>() == 12.0f ? 0 : 1;
}
