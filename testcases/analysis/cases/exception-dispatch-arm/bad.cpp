// Every arm is wrong, or the dtype shows which one is taken.
// run: never
#include <ATen/Dispatch.h>
#include <torch/script.h>

#include <vector>

void inEveryArm(const torch::Tensor& points) {
  AT_DISPATCH_FLOATING_TYPES(points.scalar_type(), "inEveryArm", [&] {
    std::vector<scalar_t> sums(2);
    // error: tensor-buffer-overrun
    torch::from_blob(sums.data(), {4}, c10::CppTypeToScalarType<scalar_t>::value).zero_();
  });
}

void clear() {
  const torch::Tensor points = torch::ones({4}, torch::kDouble);
  AT_DISPATCH_FLOATING_TYPES(points.scalar_type(), "clear", [&] {
    torch::Tensor sums = torch::empty({4}, torch::kFloat);
    // error: tensor-dtype-mismatch
    sums.data_ptr<scalar_t>()[0] = 0;
  });
}
