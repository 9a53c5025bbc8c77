// Tensors and requests that use memory after it is gone or refilled.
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
  request.set_input_tensor(1, over(kept));
  request.infer();  // error: tensor-dangling-buffer
}

void setByPort(ov::CompiledModel& model, ov::InferRequest& request, std::vector<float>& kept) {
  {
    std::vector<float> values(6);
    request.set_tensor(model.input(1), over(values));
  }
  request.set_tensor(model.input(0), over(kept));
  request.infer();  // error: tensor-dangling-buffer
}

void freedWhileItRuns(ov::InferRequest& request) {
  {
    std::vector<float> values(6);
    request.set_input_tensor(over(values));
    request.start_async();
  }
  request.wait();  // error: tensor-dangling-buffer
}

ov::Tensor region(std::vector<float>& kept) {
  std::vector<float> values(6);
  return {over(values), {0, 1}, {2, 3}};  // error: tensor-dangling-buffer
}

void copied(const ov::Tensor& target) {
  std::vector<float> values(6);
  const ov::Tensor source = over(values);
  values.resize(60);
  source.copy_to(target);  // error: tensor-dangling-buffer
}

float reshaped() {
  ov::Tensor tensor(ov::element::f32, {2, 3});
  const float* first = tensor.data<float>();
  tensor.set_shape({20, 30});
  return *first;  // error: tensor-dangling-buffer
}

float outputOfADeadRequest(ov::CompiledModel& model) {
  ov::InferRequest kept;
  const float* scores = nullptr;
  {
    ov::InferRequest request = model.create_infer_request();
    request.infer();
    scores = request.get_output_tensor().data<float>();
  }
  return *scores;  // error: tensor-dangling-buffer
}

std::vector<ov::Tensor> outputsOfTwoRuns(ov::InferRequest& first, ov::InferRequest& second) {
  std::vector<ov::Tensor> outputs;
  first.infer();
  outputs.push_back(first.get_output_tensor());
  first.infer();
  outputs.push_back(first.get_output_tensor());  // error: tensor-overwritten-buffer
  return outputs;
}
