// Code that follows a change of the default dtype. The change affects a whole file, so these stand alone.
// run: never
#include <torch/torch.h>

#include <vector>

void factoriesReadAsDoubles() {
  torch::set_default_dtype(caffe2::TypeMeta::Make<double>());
  // proved: dtype
  torch::ones({2}).data_ptr<double>();
  // proved: dtype
  torch::tensor({0.5f}).data_ptr<double>();
  // proved: dtype
  (torch::arange(4) / 2).data_ptr<double>();
}

torch::Tensor doublesWrappedWithNoDtype() {
  torch::set_default_dtype(caffe2::TypeMeta::Make<double>());
  std::vector<double> values(4);
  // proved: dtype
  return torch::from_blob(values.data(), {4}).clone();
}

torch::Tensor layerGivenDoubles() {
  torch::set_default_dtype(caffe2::TypeMeta::Make<double>());
  torch::nn::Linear layer(3, 2);
  return layer(torch::ones({1, 3}, torch::kDouble));
}
