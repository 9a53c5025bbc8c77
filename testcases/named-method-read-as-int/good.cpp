// A helper tests the kind.
// run: never
#include <torch/script.h>
#include <torch/torch.h>

#include <cstdint>
#include <stdexcept>

void requireInt(const torch::IValue& value) {
  if (!value.isInt()) throw std::invalid_argument("expected an integer");
}

int64_t sampleRate(const char* path) {
  torch::jit::Module vocoder = torch::jit::load(path);
  const torch::IValue rate = vocoder.run_method("sample_rate");
  requireInt(rate);
  // proved: kind
  return rate.toInt();
}
