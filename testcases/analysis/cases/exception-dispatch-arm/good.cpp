// An arm that a dispatch macro writes does not show that a caller takes it.
// run: never
#include <ATen/Dispatch.h>
#include <torch/script.h>

#include <vector>

void clear(const torch::Tensor& points) {
  AT_DISPATCH_FLOATING_TYPES(points.scalar_type(), "clear", [&] {
    torch::Tensor sums = torch::empty({4}, torch::kFloat);
    // warning: tensor-unchecked-dtype
    sums.data_ptr<scalar_t>()[0] = 0;
  });
}
