// They are wrapped as int32 and converted.
#include <torch/torch.h>

#include <cstdint>
#include <string>
#include <vector>

class Tokenizer {
 public:
  void encode(const std::string& text, std::vector<int>* ids) const {
    for (const char letter : text) ids->push_back(letter - 'a');
  }
};

int main() {
  std::vector<int> ids;
  Tokenizer().encode("abcd", &ids);
  const auto length = static_cast<int64_t>(ids.size());
  // proved: dtype
  const auto tokens = torch::from_blob(ids.data(), {1, length}, torch::kInt).to(torch::kLong);
  return tokens.sum().item<int64_t>() == 6 ? 0 : 1;
}
