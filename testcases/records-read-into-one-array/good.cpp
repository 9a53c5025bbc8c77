// Each sample is cloned.
#include <torch/torch.h>

#include <sstream>
#include <vector>

int main() {
  std::istringstream file("aaaabbbbcccc");
  char record[4];
  std::vector<torch::Tensor> samples;
  while (file.read(record, sizeof(record))) {
    // proved: lifetime
    samples.emplace_back(torch::from_blob(record, {4}, torch::kInt8).clone());
  }
  return torch::cat(samples).min().item<int>() == 'a' ? 0 : 1;
}
