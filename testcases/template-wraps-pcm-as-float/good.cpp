// The dtype follows the template's argument.
#include <torch/torch.h>

#include <cstdint>
#include <vector>

template <typename Sample>
torch::Tensor waveform(std::vector<Sample>& samples) {
  const auto count = static_cast<int64_t>(samples.size());
  // proved: dtype
  return torch::from_blob(samples.data(), {count}, c10::CppTypeToScalarType<Sample>::value).clone();
}

int main() {
  std::vector<float> synthetic(160, 0.5f);
  std::vector<int16_t> microphone(160, 100);
  const float total = waveform(synthetic).sum().item<float>() + waveform(microphone).sum().item<float>();
  return total == 16080.0f ? 0 : 1;
}
