// ov::Tensor with the right strides and type, and requests whose ports keep their memory.
// run: never
#include <openvino_declarations.h>

#include <cstdint>
#include <vector>

void rowStrideWithinTheBuffer() {
  std::vector<float> values(4 * 16);
  // proved: dtype, lifetime
  const ov::Tensor tensor(ov::element::f32, {4, 10}, values.data(), {64, 4});
}

void idsDeclaredNarrow() {
  std::vector<int32_t> ids(8);
  // proved: dtype, lifetime
  const ov::Tensor tensor(ov::element::i32, {4}, ids.data());
}

void outputBufferKeptBeforeStart(ov::InferRequest& request) {
  std::vector<float> scores(4);
  // proved: dtype
  request.set_output_tensor(ov::Tensor(ov::element::f32, {4}, scores.data()));
  scores.resize(4);
  request.start_async();
}

void theStalePortSetAgain(ov::InferRequest& request) {
  {
    std::vector<float> first(4);
    // proved: dtype, lifetime
    request.set_tensor("image", ov::Tensor(ov::element::f32, {4}, first.data()));
  }
  std::vector<float> second(4);
  // proved: dtype
  request.set_tensor("image", ov::Tensor(ov::element::f32, {4}, second.data()));
  request.infer();
}
