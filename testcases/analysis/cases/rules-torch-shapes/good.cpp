// The results of operators, copied into exactly enough elements, and read flat only when they are packed.
// run: never
#include <torch/torch.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <vector>
using torch::Tensor;
using torch::indexing::None;
using torch::indexing::Slice;

Tensor table() { return torch::ones({4, 6}); }
Tensor images() { return torch::ones({1, 3, 8, 10}); }

void maxPoolFits() {
  const Tensor result = torch::max_pool2d(images(), 2);
  float copy[60];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void maxPoolWithUnevenWindowFits() {
  const Tensor result = torch::max_pool2d(images(), {2, 3});
  float copy[36];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void maxPoolWithStrideAndPaddingFits() {
  const Tensor result = torch::max_pool2d(images(), 3, 2, 1);
  float copy[60];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void averagePoolWithStrideFits() {
  const Tensor result = torch::avg_pool2d(images(), 3, 2);
  float copy[36];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void adaptivePoolFits() {
  const Tensor result = torch::adaptive_avg_pool2d(images(), {2, 3});
  float copy[18];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void nearestUpsamplingFits() {
  const Tensor result = torch::upsample_nearest2d(images(), {12, 16});
  float copy[576];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void bilinearUpsamplingFits() {
  const Tensor result = torch::upsample_bilinear2d(images(), {12, 16}, false);
  float copy[576];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void broadcastSumFits() {
  const Tensor result = torch::ones({3, 1}) + torch::ones({5});
  float copy[15];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void meanOverTwoDimensionsFits() {
  const Tensor result = images().mean({2, 3});
  float copy[3];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void maximumWithKeptDimensionFits() {
  const Tensor result = std::get<0>(images().max(-1, true));
  float copy[24];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void concatenationFits() {
  const Tensor result = torch::cat({table(), table()}, 1);
  float copy[48];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void stackOfThreeFits() {
  const Tensor result = torch::stack({table(), table(), table()}, -1);
  float copy[72];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void repetitionFits() {
  const Tensor result = table().repeat({2, 1, 2});
  float copy[96];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void matrixProductFits() {
  const Tensor result = table().matmul(torch::ones({6, 3}));
  float copy[12];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void softmaxFits() {
  const Tensor result = table().softmax(1);
  float copy[24];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void rangeBetweenBoundsFits() {
  const Tensor result = torch::arange(2, 7);
  int64_t copy[5];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void squareIdentityFits() {
  const Tensor result = torch::eye(3);
  float copy[9];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void evenStepsFits() {
  const Tensor result = torch::linspace(0, 1, 5);
  float copy[5];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void nestedLiteralFits() {
  const Tensor result = torch::tensor({{1, 2, 3}, {4, 5, 6}});
  int64_t copy[6];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void inferredDimensionFits() {
  const Tensor result = table().reshape({3, -1})[0];
  float copy[8];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void partlyFlattenedFits() {
  const Tensor result = images().flatten(0, 2)[0];
  float copy[10];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void sliceClampedAtTheEndFits() {
  const Tensor result = table().slice(0, 1, 100);
  float copy[18];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void sliceFromTheBackFits() {
  const Tensor result = table().index({Slice(-2, None)});
  float copy[12];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void shortLastSplitFits() {
  const Tensor result = table().split(3)[1];
  float copy[6];
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void unboundRowFits() {
  const Tensor result = table().unbind()[2];
  float copy[6];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void unsqueezedInPlaceFits() {
  const Tensor result = table().unsqueeze_(0)[0];
  float copy[24];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

/// Rounding up and dilation are not followed, so the usual formula must not be applied.
void poolsWithOtherFormulasFit() {
  float copy[72];
  const Tensor roundedUp = torch::max_pool2d(images(), 3, 2, 0, 1, true);
  std::memcpy(copy, roundedUp.data_ptr(), 60 * sizeof(float));
  const Tensor dilated = torch::max_pool2d(images(), 3, 1, 0, 2);
  std::memcpy(copy, dilated.data_ptr(), dilated.nbytes());
}

void exchangedDimensionsReadAfterPacking() {
  float copy[24];
  // proved: size, layout
  std::memcpy(copy, table().mT().contiguous().data_ptr(), sizeof copy);
  // proved: size, layout
  std::memcpy(copy, table().swapaxes(0, 1).contiguous().data_ptr(), sizeof copy);
  // proved: size, layout
  std::memcpy(copy, table().swapdims(0, 1).contiguous().data_ptr(), sizeof copy);
  // proved: size, layout
  std::memcpy(copy, table().moveaxis(0, -1).contiguous().data_ptr(), sizeof copy);
}

void transposedInPlaceTwice() {
  Tensor values = table();
  values.t_();
  values.transpose_(0, 1);
  float copy[24];
  // proved: size, layout
  std::memcpy(copy, values.data_ptr(), sizeof copy);
}

void rowsOfSplitReadFlat() {
  const auto parts = table().split(2, 0);
  float copy[12];
  // proved: size, layout
  std::memcpy(copy, parts[0].data_ptr(), sizeof copy);
}

void unboundRowReadFlat() {
  const auto parts = torch::ones({4, 4}).unbind(0);
  float copy[4];
  // proved: size, layout
  std::memcpy(copy, parts[0].data_ptr(), sizeof copy);
}

void firstDimensionIndexedAndReadFlat() {
  const Tensor line = torch::ones({4, 4}).index({0, "..."});
  float copy[4];
  // proved: size, layout
  std::memcpy(copy, line.data_ptr(), sizeof copy);
}

void repeatedRowsReadFlat() {
  const Tensor row = torch::ones({6});
  float copy[24];
  // proved: size, layout
  std::memcpy(copy, row.repeat({4, 1}).data_ptr(), sizeof copy);
  // proved: size, layout
  std::memcpy(copy, row.broadcast_to({4, 6}).contiguous().data_ptr(), sizeof copy);
}

void columnMajorResultsReadAfterPacking() {
  const Tensor matrix = torch::eye(3);
  float copy[9];
  // proved: size, layout
  std::memcpy(copy, matrix.inverse().contiguous().data_ptr(), sizeof copy);
  // proved: size, layout
  std::memcpy(copy, torch::linalg_inv(matrix).contiguous().data_ptr(), sizeof copy);
  // proved: size, layout
  std::memcpy(copy, torch::linalg_cholesky(matrix).contiguous().data_ptr(), sizeof copy);
}

void sumLedByPackedOperand() {
  const Tensor packed = torch::ones({6, 4});
  const Tensor sum = packed + table().t();
  float copy[24];
  // proved: size, layout
  std::memcpy(copy, sum.data_ptr(), sizeof copy);
}

void strideOfColumnsAsCount() {
  const Tensor values = table();
  float copy[4];
  // proved: size, layout
  std::memcpy(copy, values.data_ptr(), values.stride(1) * 4 * values.element_size());
}

void windowsFits() {
  const Tensor result = table().unfold(1, 2, 2);
  float copy[24];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void stridedViewFits() {
  const Tensor result = table().as_strided({2, 3}, {3, 1});
  float copy[6];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void unflattenedFits() {
  const Tensor result = table().unflatten(0, {2, 2})[0];
  float copy[12];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void ravelledFits() {
  const Tensor result = table().ravel();
  float copy[24];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void partOfListedSizeFits() {
  const Tensor result = table().split_with_sizes({1, 3})[1];
  float copy[18];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void partOfEvenSplitFits() {
  const Tensor result = table().tensor_split(2)[1];
  float copy[12];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void largestValuesFits() {
  const Tensor result = std::get<0>(table().topk(2));
  float copy[8];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void sortedValuesFits() {
  const Tensor result = std::get<0>(table().sort());
  float copy[24];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void sortedPositionsFits() {
  const Tensor result = table().argsort();
  int64_t copy[24];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void selectedRowsFits() {
  const Tensor result = table().index_select(0, torch::arange(3));
  float copy[18];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void gatheredFits() {
  const Tensor result = table().gather(1, torch::zeros({4, 1}, torch::kLong));
  float copy[4];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void rowFilledUnderLargerMaskFits() {
  const Tensor result = torch::ones({6}).masked_fill(table() > 0, 0);
  float copy[24];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void lastHundredOfFourRowsFits() {
  const Tensor result = table().slice(0, -100);
  float copy[24];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void windowFits() {
  const Tensor result = torch::hann_window(8, true);
  float copy[8];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void unfoldedReadFlatWhenPacked() {
  const Tensor result = table().unfold(1, 2, 2);
  float copy[64];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void restridedReadFlatWhenPacked() {
  const Tensor result = table().as_strided({3, 2}, {2, 1});
  float copy[64];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void reversedDimensionsReadFlatWhenPacked() {
  const Tensor result = table().numpy_T().numpy_T();
  float copy[64];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void unflattenedReadFlatWhenPacked() {
  const Tensor result = table().unflatten(0, {2, -1});
  float copy[64];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void partOfListedSizeReadFlatWhenPacked() {
  const Tensor result = table().split_with_sizes({3, 1}, 0)[0];
  float copy[64];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void partOfEvenSplitReadFlatWhenPacked() {
  const Tensor result = table().tensor_split(2, 0)[0];
  float copy[64];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void ravelledColumnReadFlatWhenPacked() {
  const Tensor result = table().select(1, 0).ravel();
  float copy[64];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void transposeOfUnknownRankReadAfterPacking(const Tensor& matrix) {
  const Tensor result = matrix.contiguous().t().contiguous();
  const std::vector<float> copy(result.data_ptr<float>(), result.data_ptr<float>() + result.numel());
}

void restoredThroughAnotherHandleReadFlat() {
  const Tensor result = table().t();
  const Tensor handle = result;
  handle.t_();
  float copy[24];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void handleResizedBeforeLongRead() {
  const Tensor result = torch::ones({4});
  const Tensor other = result;
  other.resize_({100});
  float copy[100];
  std::memcpy(copy, result.data_ptr(), sizeof(copy));
}

void filledOutputReadInFull() {
  Tensor values = torch::zeros({1});
  Tensor positions = torch::zeros({1}, torch::kLong);
  torch::max_out(values, positions, table(), 1);
  float copy[4];
  std::memcpy(copy, values.data_ptr(), sizeof(copy));
}

void packedTensorOfUnknownShapeReadAsFloats(const Tensor& input, void* copy) {
  const Tensor result = input.to(torch::kFloat).contiguous();
  // proved: layout
  std::memcpy(copy, result.data_ptr(), result.numel() * sizeof(float));
}

float transposeSummedFlat() {
  const Tensor result = table().t();
  // proved: size
  const float* first = result.data_ptr<float>();
  return std::accumulate(first, first + result.numel(), 0.0f);
}

void transposeFilledFlat() {
  const Tensor result = table().t();
  // proved: size
  std::fill_n(result.data_ptr<float>(), result.numel(), 0.0f);
}

void transposeTransformedInPlace() {
  const Tensor result = table().t();
  // proved: size
  float* first = result.data_ptr<float>();
  std::transform(first, first + result.numel(), first, [](float value) { return value * 2; });
}

void packedViewMadeInPlaceReadFlat() {
  const Tensor result = table();
  result.as_strided_({3, 2}, {2, 1});
  float copy[6];
  // proved: size, layout
  std::memcpy(copy, result.data_ptr(), result.nbytes());
}

void transposeTransformedIntoMatchingTensor() {
  const Tensor source = table().t();
  const Tensor result = table().t();
  // proved: size
  const float* first = source.data_ptr<float>();
  // proved: size
  std::transform(first, first + 24, result.data_ptr<float>(), [](float value) { return value * 2; });
}
