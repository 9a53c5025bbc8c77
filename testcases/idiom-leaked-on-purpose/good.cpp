// The table is leaked on purpose, to last as long as the program.
#include <torch/torch.h>

#include <algorithm>
#include <memory>

torch::Tensor gammaTable() {
  std::unique_ptr<float[]> table(new float[256]);
  std::fill_n(table.get(), 256, 1.0f);
  // proved: lifetime
  return torch::from_blob(table.release(), {256});
}

int main() { return gammaTable().sum().item<float>() == 256.0f ? 0 : 1; }
