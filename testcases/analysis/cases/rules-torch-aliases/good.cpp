// Operators that share, write or keep borrowed memory, beside others that do not.
// run: never
#include <torch/torch.h>

#include <vector>
using torch::Tensor;

void sink(const Tensor&);

Tensor detachedCopyReturned() {
  std::vector<float> values(4);
  // proved: size, lifetime, device
  return torch::from_blob(values.data(), {4}).detach().clone();
}

Tensor copyOfDataReturned() {
  std::vector<float> values(4);
  // proved: size, lifetime, device
  return torch::from_blob(values.data(), {4}).data().clone();
}

Tensor typeOfOtherDtypeTaken() {
  std::vector<float> values(4);
  // proved: size, lifetime, device
  return torch::from_blob(values.data(), {4}).type_as(torch::ones({1}, torch::kDouble));
}

Tensor transposedViewReshapedLikeAnother() {
  std::vector<float> values(6);
  // proved: size, lifetime, device
  return torch::from_blob(values.data(), {2, 3}).t().reshape_as(torch::ones({6}));
}

Tensor indexedByTensor() {
  std::vector<float> values(6);
  // proved: size, lifetime, device
  return torch::from_blob(values.data(), {2, 3}).index({torch::tensor({1})});
}

Tensor joinedPartsReturned() {
  std::vector<float> values(6);
  // proved: size, device
  const auto parts = torch::from_blob(values.data(), {6}).tensor_split(2);
  return torch::cat(parts);
}

Tensor stridedViewCopiedByItsSchema() {
  std::vector<float> values(6);
  // proved: size, lifetime, device
  return torch::from_blob(values.data(), {6}).as_strided({2, 2}, {3, 1}).clone();
}

Tensor dropoutOfCopy() {
  std::vector<float> values(4);
  // proved: size, lifetime, device
  return torch::dropout(torch::from_blob(values.data(), {4}).clone(), 0.5, false);
}

Tensor exampleHoldsCopy() {
  torch::data::Example<> example;
  {
    std::vector<float> values(4);
    // proved: size, lifetime, device
    example = torch::data::Example<>(torch::from_blob(values.data(), {4}).clone(), torch::ones({1}));
  }
  return example.data * 2;
}

void pointerAfterAnotherHandleIsReset() {
  Tensor values = torch::ones({4});
  const Tensor second = values;
  // proved: size, lifetime, device
  float* data = values.data_ptr<float>();
  values.reset();
  data[0] = 1;
}

float accessorOfLivingTensor() {
  Tensor values = torch::ones({2, 2});
  // proved: lifetime, device
  const auto cells = values.accessor<float, 2>();
  values *= 2;
  return cells[1][1];
}

void sumKeepsBorrowedInputForBackward() {
  const Tensor weights = torch::ones({4}, torch::requires_grad());
  Tensor loss;
  {
    std::vector<float> values(4);
    // proved: size, lifetime, device
    loss = (weights + torch::from_blob(values.data(), {4})).sum();
  }
  loss.backward();
}

void lossKeepsCopiedTargetForBackward() {
  const Tensor weights = torch::ones({4}, torch::requires_grad());
  Tensor loss;
  {
    std::vector<float> targets(4);
    // proved: size, lifetime, device
    loss = torch::mse_loss(weights, torch::from_blob(targets.data(), {4}).clone());
  }
  loss.backward();
}

void blobMakerWithPackedStrides() {
  std::vector<float> values(8);
  // proved: size, device
  sink(at::for_blob(values.data(), {2, 4}).strides({4, 1}).options(torch::kFloat).make_tensor());
}

void blobMakerOffsetWithinTheEnd() {
  std::vector<float> values(8);
  // proved: size, device
  sink(at::for_blob(values.data(), {4}).storage_offset(4).options(torch::kFloat).make_tensor());
}

void writableTableWrittenThroughPointer() {
  static float table[4] = {};
  // proved: size, lifetime, device
  const Tensor view = torch::from_blob(const_cast<float*>(table), {4});
  // proved: size, lifetime, device
  view.data_ptr<float>()[1] = 2;
}

void constTableReshapedInPlace() {
  static const float kTable[4] = {};
  // proved: size, lifetime, device
  Tensor view = torch::from_blob(const_cast<float*>(kTable), {4});
  view.unsqueeze_(0);
}

void earlierCopyComparedWithRefill() {
  std::vector<float> values(4);
  // proved: size, lifetime, device
  const Tensor before = torch::from_blob(values.data(), {4}).clone();
  values.assign(4, 1.0f);
  // proved: size, lifetime, device
  const Tensor after = torch::from_blob(values.data(), {4});
  sink(after - before);
}

void resultsAssigned(Tensor values, const Tensor& mask) {
  values = values.masked_fill(mask, 0);
  values = values.softmax(0);
  values = values.flip({0});
  values = values.repeat({2});
  values = values.flatten();
  sink(values);
}

void partClampedInPlace(const Tensor& values) {
  values.select(0, 1).clamp_(0, 1);
  sink(values);
}

float accessorOnDeviceNamedCpu() {
  const Tensor values = torch::ones({4}, torch::Device("cpu"));
  // proved: lifetime, device
  return values.accessor<float, 1>()[0];
}

float uploadedAndDownloaded() {
  const Tensor values = torch::ones({4}).cuda().sigmoid().cpu();
  // proved: size, lifetime, device
  return values.data_ptr<float>()[0];
}

float likeAHostTensor() {
  const Tensor values = torch::zeros_like(torch::ones({4}, torch::kCPU));
  // proved: size, lifetime, device
  return values.data_ptr<float>()[0];
}

Tensor ravelOfCopyReturned() {
  std::vector<float> values(6);
  // proved: size, lifetime, device
  return torch::from_blob(values.data(), {2, 3}).clone().ravel();
}

Tensor copiedWindowsReturned() {
  std::vector<float> values(6);
  // proved: size, lifetime, device
  return torch::from_blob(values.data(), {6}).unfold(0, 2, 2).clone();
}

Tensor rankRaisedOnCopy() {
  std::vector<float> values(6);
  // proved: size, lifetime, device
  return torch::atleast_2d(torch::from_blob(values.data(), {6}).clone());
}

Tensor dropoutInTrainingReturned() {
  std::vector<float> values(6);
  // proved: size, lifetime, device
  return torch::dropout(torch::from_blob(values.data(), {6}), 0.5, true).clone();
}

Tensor variableMadeOfCopy() {
  std::vector<float> values(6);
  // proved: size, lifetime, device
  return torch::autograd::make_variable(torch::from_blob(values.data(), {6}).clone());
}

Tensor magnitudeReturned() {
  std::vector<float> values(6);
  // proved: size, lifetime, device
  return torch::abs(torch::from_blob(values.data(), {3}, torch::kComplexFloat));
}

Tensor angleReturned() {
  std::vector<float> values(6);
  // proved: size, lifetime, device
  return torch::angle(torch::from_blob(values.data(), {3}, torch::kComplexFloat));
}

Tensor rowsSplitFromCopy() {
  std::vector<float> values(6);
  // proved: size, lifetime, device
  return torch::from_blob(values.data(), {2, 3}).clone().vsplit(2)[0];
}

Tensor castToAnotherDtypeReturned() {
  std::vector<float> values(6);
  // proved: size, lifetime, device
  return torch::_cast_Double(torch::from_blob(values.data(), {6}));
}

Tensor sparseTensorOverCopiedValues() {
  std::vector<float> values(2);
  const Tensor positions = torch::arange(2).unsqueeze(0);
  // proved: size, lifetime, device
  return torch::sparse_coo_tensor(positions, torch::from_blob(values.data(), {2}).clone(), {4});
}

float pointerKeptWhileTensorShrinks() {
  const Tensor scores = torch::ones({4});
  // proved: size, device
  const float* first = scores.data_ptr<float>();
  scores.resize_({2});
  return *first;
}

float pointerKeptWhileAliasIsSetElsewhere() {
  const Tensor scores = torch::ones({4});
  // proved: size, lifetime, device
  const float* first = scores.data_ptr<float>();
  scores.detach().set_(torch::zeros({4}));
  return *first;
}

void productRecordedUnderGuard() {
  const Tensor weights = torch::ones({4}, torch::requires_grad());
  Tensor product;
  {
    std::vector<float> values(4);
    const torch::NoGradGuard guard;
    // proved: size, lifetime, device
    product = torch::from_blob(values.data(), {4}) * weights;
  }
  (product + weights).sum().backward();
}

void usedResultsOfMoreOperators(Tensor& a, Tensor& b, Tensor& c, Tensor& d, Tensor& e, const Tensor& other) {
  a = a.tril();
  b = b.triu();
  c = c.lerp(other, 0.5);
  d = d.roll(1);
  e = e.addcmul(other, other);
}

void usedResultsOfReshapingOperators(Tensor& a, Tensor& b, Tensor& c, Tensor& d, const Tensor& other) {
  a = a.unflatten(0, {2, 2});
  b = b.view_as(other);
  c = c.reshape_as(other);
  d = d.pin_memory();
}

void usedResultsOfAccumulatingOperators(Tensor& a, Tensor& b, Tensor& c, Tensor& d, const Tensor& other) {
  a.cumsum_(0);
  b.renorm_(2, 0, 1);
  c.scatter_add_(0, other, other);
  d.masked_scatter_(other > 0, other);
}

void sortedForItsValues(Tensor scores) {
  scores = std::get<0>(scores.sort());
  sink(scores);
}

void optionsChangedForGood() {
  auto options = torch::TensorOptions();
  options = options.dtype(torch::kDouble);
  sink(torch::zeros({2}, options));
}

void productRecordedInInferenceMode() {
  const Tensor weights = torch::ones({4}, torch::requires_grad());
  Tensor product;
  {
    std::vector<float> values(4);
    const c10::InferenceMode mode;
    // proved: size, lifetime, device
    product = torch::from_blob(values.data(), {4}) * weights;
  }
  (product + weights).sum().backward();
}

Tensor adjointOfCopyReturned() {
  std::vector<float> values(6);
  // proved: size, lifetime, device
  return torch::from_blob(values.data(), {2, 3}).clone().adjoint();
}

float elementPassedByReferenceBeforeReplacement() {
  Tensor scores = torch::ones({4});
  // proved: size, lifetime, device
  const float* first = scores.data_ptr<float>();
  std::vector<float> kept;
  kept.push_back(first[0]);
  scores = torch::zeros({4});
  return kept[0];
}
