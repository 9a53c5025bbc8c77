// Results read as the type that they have.
// run: never
#include <ATen/autocast_mode.h>
#include <torch/torch.h>

#include <cstring>
#include <vector>

void sink(const void*);

void joinedWithDoubles() {
  const torch::Tensor all = torch::cat({torch::ones({3}, torch::kInt), torch::ones({3}, torch::kDouble)});
  sink(all.data_ptr<double>());
}

void roundedQuotient() {
  const torch::Tensor halves = torch::ones({3}, torch::kLong).div(2, "trunc");
  sink(halves.data_ptr<int64_t>());
}

static void autocastOnHost(bool isEnabled) {
#if TORCH_VERSION_MAJOR >= 2
  at::autocast::set_autocast_enabled(at::kCPU, isEnabled);
#else
  at::autocast::set_cpu_enabled(isEnabled);
#endif
}

void narrowedProduct() {
  autocastOnHost(true);
  const torch::Tensor product = torch::matmul(torch::ones({3, 3}), torch::ones({3, 3}));
  sink(product.data_ptr<at::BFloat16>());
}

void askedTwice(const torch::Tensor& input) {
  sink(input.data_ptr<float>());
  sink(input.data_ptr<float>());
}

torch::Tensor halves(std::vector<at::Half>& values) {
  // proved: dtype
  return torch::from_blob(values.data(), {4}, torch::kHalf).clone();
}
