// release() hands the memory over.
#include <torch/torch.h>

#include <memory>

void deleteSamples(void* memory) { delete[] static_cast<double*>(memory); }

int main() {
  auto samples = std::make_unique<double[]>(5);
  // proved: lifetime
  const auto signal = torch::from_blob(samples.release(), {5}, deleteSamples, torch::kFloat64);
  return signal.sum().item<double>() == 0.0 ? 0 : 1;
}
