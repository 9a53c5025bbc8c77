// Tensors and requests whose memory lives, or is replaced under another name.
// run: never
#include <openvino_declarations.h>

#include <cstdint>
#include <vector>

static ov::Tensor over(std::vector<float>& values) { return {ov::element::f32, {2, 3}, values.data()}; }

void setAgain(ov::InferRequest& request, std::vector<float>& kept) {
  {
    std::vector<float> values(6);
    request.set_input_tensor(over(values));
  }
  request.set_tensor("data", over(kept));
  request.infer();
}

void setByPort(ov::CompiledModel& model, ov::InferRequest& request, std::vector<float>& kept) {
  {
    std::vector<float> values(6);
    request.set_tensor(model.input(1), over(values));
  }
  request.set_tensor(model.input(1), over(kept));
  request.infer();
}

void freedWhileItRuns(ov::InferRequest& request) {
  {
    std::vector<float> values(6);
    request.set_input_tensor(over(values));
    request.start_async();
    request.wait();
  }
  request.wait();
}

ov::Tensor region(std::vector<float>& kept) {
  std::vector<float> values(6);
  return {over(kept), {0, 1}, {2, 3}};
}

void copied(const ov::Tensor& target) {
  std::vector<float> values(6);
  const ov::Tensor source = over(values);
  values.resize(6);
  source.copy_to(target);
}

float reshaped() {
  ov::Tensor tensor(ov::element::f32, {2, 3});
  const float* first = tensor.data<float>();
  tensor.set_shape({3, 2});
  return *first;
}

float outputOfADeadRequest(ov::CompiledModel& model) {
  ov::InferRequest kept;
  const float* scores = nullptr;
  {
    ov::InferRequest request = model.create_infer_request();
    kept = request;
    request.infer();
    // proved: lifetime
    scores = request.get_output_tensor().data<float>();
  }
  return *scores;
}

std::vector<ov::Tensor> outputsOfTwoRuns(ov::InferRequest& first, ov::InferRequest& second) {
  std::vector<ov::Tensor> outputs;
  first.infer();
  outputs.push_back(first.get_output_tensor());
  second.infer();
  outputs.push_back(second.get_output_tensor());
  return outputs;
}
