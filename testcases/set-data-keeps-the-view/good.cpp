// copy_ writes the values into the parameter's own memory.
#include <torch/torch.h>

#include <sstream>
#include <vector>

void loadWeights(std::istream& file, torch::Tensor& weight) {
  torch::NoGradGuard noGrad;
  std::vector<float> values(6);
  for (float& value : values) file >> value;
  // proved: lifetime
  weight.copy_(torch::from_blob(values.data(), {2, 3}));
}

int main() {
  std::istringstream file("1 2 3 4 5 6");
  torch::nn::Linear layer(3, 2);
  loadWeights(file, layer->weight);
  return layer->weight.sum().item<float>() == 21.0f ? 0 : 1;
}
