// The same calls over memory that fits and lives long enough.
// run: never
#include <openvino_declarations.h>

#include <opencv2/core.hpp>
#include <vector>

void refilledForEachInference(ov::InferRequest& request) {
  for (int frame = 0; frame < 3; ++frame) {
    cv::Mat image(4, 8, CV_8UC3);
    request.set_input_tensor(ov::Tensor(ov::element::u8, {1, 4, 8, 3}, image.data));
    request.infer();
  }
}

void paddedRowsWithByteStrides() {
  std::vector<float> values(4 * 16);
  // proved: dtype, lifetime
  const ov::Tensor tensor(ov::element::f32, {4, 10}, values.data(), {64, 4});
}

ov::Tensor returnedWithOwnMemory() { return {ov::element::f32, {4}}; }

float readAsItsType() {
  const ov::Tensor tensor(ov::element::f32, {4});
  return tensor.data<float>()[3];
}
