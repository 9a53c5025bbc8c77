// Branches on the text of a dtype or a device.
// run: never
#include <torch/torch.h>

#include <cstring>
#include <sstream>
#include <string>
#include <vector>

void sink(const void*);

void byName() {
  const torch::Tensor ids = torch::ones({3}, torch::kInt);
  if (ids.dtype().name() == "float") sink(ids.data_ptr<float>());
}

static bool isCalled(std::string text, const char* name) { return text.find(name) != std::string::npos; }

void byPartOfTheText() {
  const torch::Tensor ids = torch::ones({3}, torch::kInt);
  if (isCalled(ids.toString(), "Double")) sink(ids.data_ptr<double>());
}

void byCharacters() {
  const torch::Tensor ids = torch::ones({3}, torch::kInt);
  if (std::strcmp(c10::toString(ids.scalar_type()), "Long") == 0) sink(ids.data_ptr<int64_t>());
}

void byWhatIsPrinted() {
  const torch::Tensor ids = torch::ones({3}, torch::kInt);
  std::ostringstream text;
  text << ids.scalar_type();
  if (text.str() == "Float") sink(ids.data_ptr<float>());
}

float byDevice() {
  const torch::Tensor values = torch::ones({3}, torch::kCUDA);
  if (values.device().str() != "cpu") return 0;
  // proved: dtype
  return values.data_ptr<float>()[0];
}
