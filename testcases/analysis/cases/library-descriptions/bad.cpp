// A wrong type that no test of a description guards.
// run: never
#include <torch/torch.h>

#include <cstring>
#include <sstream>
#include <string>
#include <vector>

void sink(const void*);

void byName() {
  const torch::Tensor ids = torch::ones({3}, torch::kInt);
  sink(ids.data_ptr<float>());  // error: tensor-dtype-mismatch
}

static bool isCalled(std::string text, const char* name) { return text.find(name) != std::string::npos; }

void byPartOfTheText() {
  const torch::Tensor ids = torch::ones({3}, torch::kInt);
  sink(ids.data_ptr<double>());  // error: tensor-dtype-mismatch
}

void byCharacters() {
  const torch::Tensor ids = torch::ones({3}, torch::kInt);
  sink(ids.data_ptr<int64_t>());  // error: tensor-dtype-mismatch
}

void byWhatIsPrinted() {
  const torch::Tensor ids = torch::ones({3}, torch::kInt);
  std::ostringstream text;
  text << ids.scalar_type();
  sink(ids.data_ptr<float>());  // error: tensor-dtype-mismatch
}

float byDevice() {
  const torch::Tensor values = torch::ones({3}, torch::kCUDA);
  return values.data_ptr<float>()[0];  // error: tensor-device-mismatch
}
