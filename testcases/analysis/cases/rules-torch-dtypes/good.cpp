// The results of operators, read as the dtype that they have.
// run: never
#include <torch/torch.h>

#include <complex>
#include <cstdint>
#include <vector>
using torch::Tensor;

Tensor bools() { return torch::ones({4, 4}, torch::kBool); }
Tensor bytes() { return torch::ones({4, 4}, torch::kByte); }
Tensor ints() { return torch::ones({4, 4}, torch::kInt); }
Tensor longs() { return torch::ones({4, 4}, torch::kLong); }
Tensor floats() { return torch::ones({4, 4}); }
Tensor doubles() { return torch::ones({4, 4}, torch::kDouble); }

void comparisonsAsBools() {
  // proved: dtype, size
  floats().eq(1).data_ptr<bool>();
  // proved: dtype, size
  floats().ne(1).data_ptr<bool>();
  // proved: dtype, size
  floats().lt(1).data_ptr<bool>();
  // proved: dtype, size
  floats().le(1).data_ptr<bool>();
  // proved: dtype, size
  floats().gt(1).data_ptr<bool>();
  // proved: dtype, size
  floats().ge(1).data_ptr<bool>();
  // proved: dtype, size
  floats().greater(1).data_ptr<bool>();
  // proved: dtype, size
  floats().less(1).data_ptr<bool>();
  // proved: dtype, size
  floats().greater_equal(1).data_ptr<bool>();
  // proved: dtype, size
  floats().less_equal(1).data_ptr<bool>();
}

void comparisonOperatorsAsBools() {
  // proved: dtype, size
  (bytes() == 1).data_ptr<bool>();
  // proved: dtype, size
  (bytes() != 1).data_ptr<bool>();
  // proved: dtype, size
  (bytes() < 1).data_ptr<bool>();
  // proved: dtype, size
  (bytes() <= 1).data_ptr<bool>();
  // proved: dtype, size
  (bytes() > 1).data_ptr<bool>();
  // proved: dtype, size
  (bytes() >= 1).data_ptr<bool>();
}

void logicalResultsAsBools() {
  // proved: dtype, size
  bytes().logical_and(bytes()).data_ptr<bool>();
  // proved: dtype, size
  bytes().logical_or(bytes()).data_ptr<bool>();
  // proved: dtype, size
  bytes().logical_xor(bytes()).data_ptr<bool>();
  // proved: dtype, size
  bytes().logical_not().data_ptr<bool>();
}

void predicatesAsBools() {
  // proved: dtype, size
  floats().isnan().data_ptr<bool>();
  // proved: dtype, size
  floats().isinf().data_ptr<bool>();
  // proved: dtype, size
  floats().isfinite().data_ptr<bool>();
  // proved: dtype, size
  floats().signbit().data_ptr<bool>();
  // proved: dtype, size
  floats().any().data_ptr<bool>();
  // proved: dtype, size
  floats().all().data_ptr<bool>();
  // proved: dtype, size
  floats().isclose(floats()).data_ptr<bool>();
  // proved: dtype, size
  torch::isin(floats(), floats()).data_ptr<bool>();
}

void anyAndAllOfBytesAsBytes() {
  // proved: dtype, size
  bytes().any().data_ptr<uint8_t>();
  // proved: dtype, size
  bytes().all().data_ptr<uint8_t>();
}

void functionsOfIntegersAsFloats() {
  // proved: dtype, size
  ints().sigmoid().data_ptr<float>();
  // proved: dtype, size
  ints().tanh().data_ptr<float>();
  // proved: dtype, size
  ints().exp().data_ptr<float>();
  // proved: dtype, size
  ints().log().data_ptr<float>();
  // proved: dtype, size
  ints().log1p().data_ptr<float>();
  // proved: dtype, size
  ints().log2().data_ptr<float>();
  // proved: dtype, size
  ints().log10().data_ptr<float>();
  // proved: dtype, size
  ints().sqrt().data_ptr<float>();
  // proved: dtype, size
  ints().rsqrt().data_ptr<float>();
  // proved: dtype, size
  ints().sin().data_ptr<float>();
  // proved: dtype, size
  ints().cos().data_ptr<float>();
  // proved: dtype, size
  ints().reciprocal().data_ptr<float>();
  // proved: dtype, size
  ints().erf().data_ptr<float>();
}

void quotientsOfIntegersAsFloats() {
  // proved: dtype, size
  ints().div(ints()).data_ptr<float>();
  // proved: dtype, size
  ints().divide(ints()).data_ptr<float>();
  // proved: dtype, size
  ints().true_divide(ints()).data_ptr<float>();
}

void integersWithFractionsAsFloats() {
  // proved: dtype, size
  (ints() * 0.5).data_ptr<float>();
  // proved: dtype, size
  ints().pow(0.5).data_ptr<float>();
  // proved: dtype, size
  ints().clamp_min(0.5).data_ptr<float>();
  // proved: dtype, size
  (ints() % 2.5).data_ptr<float>();
}

void bytesWithWholeNumbersAsBytes() {
  // proved: dtype, size
  bytes().sub(1).data_ptr<uint8_t>();
  // proved: dtype, size
  bytes().subtract(1).data_ptr<uint8_t>();
  // proved: dtype, size
  bytes().multiply(1).data_ptr<uint8_t>();
  // proved: dtype, size
  bytes().remainder(1).data_ptr<uint8_t>();
  // proved: dtype, size
  bytes().fmod(1).data_ptr<uint8_t>();
  // proved: dtype, size
  bytes().clamp_max(1).data_ptr<uint8_t>();
  // proved: dtype, size
  bytes().bitwise_and(1).data_ptr<uint8_t>();
  // proved: dtype, size
  bytes().clip(0, 1).data_ptr<uint8_t>();
  // proved: dtype, size
  (2 * bytes()).data_ptr<uint8_t>();
}

void signsOfIntegersAsInts() {
  // proved: dtype, size
  ints().abs().data_ptr<int32_t>();
  // proved: dtype, size
  ints().neg().data_ptr<int32_t>();
  // proved: dtype, size
  ints().relu().data_ptr<int32_t>();
  // proved: dtype, size
  ints().sign().data_ptr<int32_t>();
  // proved: dtype, size
  ints().square().data_ptr<int32_t>();
  // proved: dtype, size
  (-ints()).data_ptr<int32_t>();
}

void roundedDoublesAsDoubles() {
  // proved: dtype, size
  doubles().floor().data_ptr<double>();
  // proved: dtype, size
  doubles().ceil().data_ptr<double>();
  // proved: dtype, size
  doubles().round().data_ptr<double>();
  // proved: dtype, size
  doubles().trunc().data_ptr<double>();
  // proved: dtype, size
  doubles().nan_to_num().data_ptr<double>();
}

void activationsOfDoublesAsDoubles() {
  // proved: dtype, size
  torch::leaky_relu(doubles()).data_ptr<double>();
  // proved: dtype, size
  torch::gelu(doubles()).data_ptr<double>();
  // proved: dtype, size
  torch::silu(doubles()).data_ptr<double>();
  // proved: dtype, size
  torch::softplus(doubles()).data_ptr<double>();
  // proved: dtype, size
  torch::elu(doubles()).data_ptr<double>();
  // proved: dtype, size
  torch::hardtanh(doubles()).data_ptr<double>();
}

void boolsWithWholeNumbersAsLongs() {
  // proved: dtype, size
  (bools() + 1).data_ptr<int64_t>();
  // proved: dtype, size
  (bools() * 2).data_ptr<int64_t>();
}

void widerOfTwoIntegersAsLongs() {
  // proved: dtype, size
  (ints() + longs()).data_ptr<int64_t>();
  // proved: dtype, size
  torch::maximum(longs(), ints()).data_ptr<int64_t>();
  // proved: dtype, size
  torch::min(ints(), longs()).data_ptr<int64_t>();
}

void floatsWithWiderIntegersAsFloats() {
  // proved: dtype, size
  (longs() + floats()).data_ptr<float>();
  // proved: dtype, size
  (longs() * torch::ones({})).data_ptr<float>();
}

// proved: dtype, size
void floatsWithDoubleOfNoDimensionsAsFloats() { (floats() * torch::ones({}, torch::kDouble)).data_ptr<float>(); }

void totalsOfIntegersAsLongs() {
  // proved: dtype, size
  ints().sum().data_ptr<int64_t>();
  // proved: dtype, size
  ints().prod().data_ptr<int64_t>();
  // proved: dtype, size
  ints().count_nonzero().data_ptr<int64_t>();
  // proved: dtype, size
  ints().cumprod(0).data_ptr<int64_t>();
}

void reductionsWithDoubleDtypeAsDoubles() {
  // proved: dtype, size
  floats().sum(torch::kDouble).data_ptr<double>();
  // proved: dtype, size
  floats().mean(torch::kDouble).data_ptr<double>();
  // proved: dtype, size
  floats().cumsum(0, torch::kDouble).data_ptr<double>();
  // proved: dtype, size
  floats().softmax(1, torch::kDouble).data_ptr<double>();
}

void extremesOfBytesAsBytes() {
  // proved: dtype, size
  bytes().max().data_ptr<uint8_t>();
  // proved: dtype, size
  bytes().amin(1).data_ptr<uint8_t>();
  // proved: dtype, size
  bytes().amax(1).data_ptr<uint8_t>();
  // proved: dtype, size
  std::get<0>(bytes().max(1)).data_ptr<uint8_t>();
  // proved: dtype, size
  std::get<0>(bytes().sort(1)).data_ptr<uint8_t>();
}

void statisticsOfDoublesAsDoubles() {
  // proved: dtype, size
  doubles().std().data_ptr<double>();
  // proved: dtype, size
  doubles().var().data_ptr<double>();
  // proved: dtype, size
  doubles().norm().data_ptr<double>();
}

void positionsAsLongs() {
  // proved: dtype, size
  floats().argmin(1).data_ptr<int64_t>();
  // proved: dtype, size
  floats().argsort().data_ptr<int64_t>();
  // proved: dtype, size
  floats().argwhere().data_ptr<int64_t>();
  // proved: dtype, size
  floats().nonzero().data_ptr<int64_t>();
  // proved: dtype, size
  floats().multinomial(1).data_ptr<int64_t>();
  // proved: dtype, size
  torch::bucketize(floats(), floats()[0]).data_ptr<int64_t>();
  // proved: dtype, size
  torch::searchsorted(floats(), floats()).data_ptr<int64_t>();
  // proved: dtype, size
  std::get<1>(floats().min(1)).data_ptr<int64_t>();
  // proved: dtype, size
  std::get<1>(floats().sort(1)).data_ptr<int64_t>();
}

// proved: dtype, size
void oneHotRowsAsLongs() { torch::one_hot(longs(), 3).data_ptr<int64_t>(); }

void selectedDoublesAsDoubles() {
  // proved: dtype, size
  doubles().index_select(0, longs()[0]).data_ptr<double>();
  // proved: dtype, size
  doubles().gather(0, longs()).data_ptr<double>();
  // proved: dtype, size
  doubles().masked_select(bools()).data_ptr<double>();
  // proved: dtype, size
  doubles().take(longs()).data_ptr<double>();
  // proved: dtype, size
  doubles().scatter(0, longs(), doubles()).data_ptr<double>();
  // proved: dtype, size
  doubles().scatter_add(0, longs(), doubles()).data_ptr<double>();
  // proved: dtype, size
  doubles().index_add(0, longs()[0], doubles()).data_ptr<double>();
  // proved: dtype, size
  doubles().index_fill(0, longs()[0], 1).data_ptr<double>();
  // proved: dtype, size
  doubles().index({bools()}).data_ptr<double>();
  // proved: dtype, size
  torch::embedding(doubles(), longs()).data_ptr<double>();
}

void rearrangedIntegersAsInts() {
  // proved: dtype, size
  ints().roll(1).data_ptr<int32_t>();
  // proved: dtype, size
  ints().tril().data_ptr<int32_t>();
  // proved: dtype, size
  ints().rot90().data_ptr<int32_t>();
  // proved: dtype, size
  ints().diag().data_ptr<int32_t>();
  // proved: dtype, size
  ints().masked_fill(bools(), 2).data_ptr<int32_t>();
  // proved: dtype, size
  torch::constant_pad_nd(ints(), {1, 1}).data_ptr<int32_t>();
  // proved: dtype, size
  torch::pixel_shuffle(ints().view({4, 2, 2}), 2).data_ptr<int32_t>();
  // proved: dtype, size
  torch::concat({ints(), ints()}).data_ptr<int32_t>();
}

void layersOnDoublesAsDoubles() {
  // proved: dtype, size
  doubles().log_softmax(1).data_ptr<double>();
  // proved: dtype, size
  torch::layer_norm(doubles(), {4}).data_ptr<double>();
  // proved: dtype, size
  doubles().lerp(doubles(), 0.5).data_ptr<double>();
  // proved: dtype, size
  doubles().mv(doubles()[0]).data_ptr<double>();
  // proved: dtype, size
  torch::max_pool1d(doubles(), 2).data_ptr<double>();
}

void factoriesGivenWholeNumbersAsLongs() {
  // proved: dtype, size
  torch::full({2}, 1).data_ptr<int64_t>();
  // proved: dtype, size
  torch::arange(5).data_ptr<int64_t>();
  // proved: dtype, size
  torch::tensor({{1, 2}, {3, 4}}).data_ptr<int64_t>();
  // proved: dtype, size
  torch::tensor(std::vector<int>{1, 2}).data_ptr<int64_t>();
}

void factoriesGivenFractionsAsFloats() {
  // proved: dtype, size
  torch::full({2}, 0.5).data_ptr<float>();
  // proved: dtype, size
  torch::arange(0, 1, 0.25).data_ptr<float>();
  // proved: dtype, size
  torch::tensor({0.5, 1.5}).data_ptr<float>();
  // proved: dtype, size
  torch::tensor(std::vector<double>{0.5}).data_ptr<float>();
}

void factoriesWithDefaultDtypeAsFloats() {
  // proved: dtype, size
  torch::linspace(0, 4, 5).data_ptr<float>();
  // proved: dtype, size
  torch::eye(3).data_ptr<float>();
  // proved: dtype, size
  torch::randn({2}).data_ptr<float>();
}

void factoriesThatFollowIntegersAsInts() {
  // proved: dtype, size
  torch::full_like(ints(), 1.5).data_ptr<int32_t>();
  // proved: dtype, size
  torch::zeros_like(ints()).data_ptr<int32_t>();
  // proved: dtype, size
  ints().new_ones({2}).data_ptr<int32_t>();
  // proved: dtype, size
  torch::empty({2}, ints().options()).data_ptr<int32_t>();
  // proved: dtype, size
  torch::empty({2}, ints().scalar_type()).data_ptr<int32_t>();
}

// proved: dtype, size
void literalShortsAsShorts() { torch::tensor(std::vector<int16_t>{1, 2}).data_ptr<int16_t>(); }

void optionsThatNameDoublesAsDoubles() {
  // proved: dtype, size
  torch::ones({2}, torch::dtype<double>()).data_ptr<double>();
  // proved: dtype, size
  torch::ones({2}, caffe2::TypeMeta::Make<double>()).data_ptr<double>();
  // proved: dtype, size
  torch::ones({2}, ints().options().dtype(torch::kDouble)).data_ptr<double>();
  // proved: dtype, size
  torch::ones({2}, c10::typeMetaToScalarType(doubles().dtype())).data_ptr<double>();
}

void conversionsToMatchDoublesAsDoubles() {
  // proved: dtype, size
  floats().type_as(doubles()).data_ptr<double>();
  // proved: dtype, size
  floats().to(doubles()).data_ptr<double>();
  // proved: dtype, size
  floats().to(doubles().options()).data_ptr<double>();
}

void inPlaceResultsOfIntegersAsInts() {
  // proved: dtype, size
  ints().add_(longs()).data_ptr<int32_t>();
  // proved: dtype, size
  ints().copy_(longs()).data_ptr<int32_t>();
}

void floatingTestFollowed() {
  const Tensor values = ints();
  if (values.is_floating_point()) values.data_ptr<float>();
}

void integralTestFollowed() {
  const Tensor values = floats();
  if (c10::isIntegralType(values.scalar_type(), false)) values.data_ptr<int32_t>();
}

void elementSizeTestedForFourBytes() {
  const Tensor values = doubles();
  if (values.dtype().itemsize() == 4) values.data_ptr<float>();
}

void typeMatchedWithTheSameType() {
  const Tensor values = doubles();
  if (values.dtype().Match<float>()) values.data_ptr<float>();
}

float untypedPointerReadAsLongs() {
  const Tensor labels = longs();
  // proved: dtype, size
  return static_cast<const int64_t*>(labels.data_ptr())[1];
}

void packedAccessorOfDoubles() {
  const Tensor values = doubles();
  values.packed_accessor32<double, 2>();
}

void longClassLabels() {
  const Tensor labels = torch::zeros({4}, torch::kLong);
  torch::nll_loss(floats(), labels);
  torch::one_hot(labels, 3);
  torch::nn::functional::nll_loss(floats(), labels);
  torch::nn::functional::cross_entropy(floats(), labels);
}

void intEmbeddingPositions() { torch::embedding(floats(), ints()); }
void productsOfMatchingDtypes() {
  const Tensor other = floats();
  floats().matmul(other);
  floats().mm(other);
  floats().mv(other[0]);
  floats().unsqueeze(0).bmm(other.unsqueeze(0));
  torch::linear(floats(), other);
  torch::conv2d(floats().view({1, 1, 4, 4}), other.view({1, 1, 4, 4}));
}

void bitwiseOperatorsOnBools() {
  Tensor mask = bools();
  mask |= bools();
  const Tensor both = torch::bitwise_and(bools(), bools());
  const Tensor either = bools().bitwise_xor(bools());
}

Tensor boolIdentityInverted() { return ~torch::eye(4, torch::kBool); }
Tensor boolLiteralInverted() { return ~torch::tensor({1, 0, 1}, torch::kBool); }
Tensor boolMaskInvertedAsIndex() {
  const Tensor mask = (floats() > 0).to(torch::kBool);
  return floats().index({~mask});
}

void moreFunctionsOfIntegersAsFloats() {
  // proved: dtype, size
  ints().expm1().data_ptr<float>();
  // proved: dtype, size
  ints().tan().data_ptr<float>();
  // proved: dtype, size
  ints().atan().data_ptr<float>();
  // proved: dtype, size
  ints().atan2(ints()).data_ptr<float>();
  // proved: dtype, size
  ints().asin().data_ptr<float>();
  // proved: dtype, size
  ints().acos().data_ptr<float>();
  // proved: dtype, size
  ints().logit().data_ptr<float>();
}

void moreArithmeticOfDoublesAsDoubles() {
  // proved: dtype, size
  doubles().floor_divide(2).data_ptr<double>();
  // proved: dtype, size
  doubles().addcmul(floats(), floats()).data_ptr<double>();
  // proved: dtype, size
  floats().addcdiv(doubles(), floats()).data_ptr<double>();
  // proved: dtype, size
  doubles().frac().data_ptr<double>();
  // proved: dtype, size
  torch::hardsigmoid(doubles()).data_ptr<double>();
  // proved: dtype, size
  torch::hardswish(doubles()).data_ptr<double>();
  // proved: dtype, size
  torch::mish(doubles()).data_ptr<double>();
  // proved: dtype, size
  torch::relu6(doubles()).data_ptr<double>();
}

void stacksAndProductsOfDoublesAsDoubles() {
  // proved: dtype, size
  torch::vstack({doubles(), doubles()}).data_ptr<double>();
  // proved: dtype, size
  torch::hstack({doubles(), doubles()}).data_ptr<double>();
  // proved: dtype, size
  torch::dstack({doubles(), doubles()}).data_ptr<double>();
  // proved: dtype, size
  torch::column_stack({doubles(), doubles()}).data_ptr<double>();
  // proved: dtype, size
  torch::outer(doubles()[0], doubles()[0]).data_ptr<double>();
  // proved: dtype, size
  torch::dot(doubles()[0], doubles()[0]).data_ptr<double>();
  // proved: dtype, size
  torch::cross(doubles().slice(1, 1), doubles().slice(1, 1), 1).data_ptr<double>();
  // proved: dtype, size
  torch::kron(doubles(), doubles()).data_ptr<double>();
}

void rearrangedDoublesAsDoubles() {
  // proved: dtype, size
  doubles().index_copy(0, torch::arange(4), doubles()).data_ptr<double>();
  // proved: dtype, size
  doubles().masked_scatter(bools(), doubles()).data_ptr<double>();
  // proved: dtype, size
  doubles().take_along_dim(longs(), 0).data_ptr<double>();
  // proved: dtype, size
  torch::pad(doubles(), {1, 1}).data_ptr<double>();
  // proved: dtype, size
  torch::pixel_unshuffle(doubles().unsqueeze(0), 2).data_ptr<double>();
  // proved: dtype, size
  doubles().fliplr().data_ptr<double>();
  // proved: dtype, size
  doubles().flipud().data_ptr<double>();
  // proved: dtype, size
  torch::group_norm(doubles(), 2).data_ptr<double>();
}

void positionsOfStatisticsAsInt64() {
  // proved: dtype, size
  std::get<1>(floats().kthvalue(1)).data_ptr<int64_t>();
  // proved: dtype, size
  std::get<1>(floats().median(0)).data_ptr<int64_t>();
  // proved: dtype, size
  std::get<1>(floats().mode(0)).data_ptr<int64_t>();
  // proved: dtype, size
  std::get<1>(floats().cummax(0)).data_ptr<int64_t>();
  // proved: dtype, size
  std::get<1>(floats().cummin(0)).data_ptr<int64_t>();
  // proved: dtype, size
  torch::where(bools())[1].data_ptr<int64_t>();
  // proved: dtype, size
  floats().nonzero_numpy()[0].data_ptr<int64_t>();
}

void choicesAsTheirDtype() {
  // proved: dtype, size
  torch::where(bools(), 1, 0).data_ptr<int64_t>();
  // proved: dtype, size
  torch::where(bools(), 0.5, 1.5).data_ptr<float>();
  // proved: dtype, size
  torch::where(bools(), doubles(), 0).data_ptr<double>();
  // proved: dtype, size
  torch::where(bools(), floats(), doubles()).data_ptr<double>();
}

void moreFactoriesAsFloats() {
  // proved: dtype, size
  torch::logspace(0, 1, 4).data_ptr<float>();
  // proved: dtype, size
  torch::scalar_tensor(3).data_ptr<float>();
  // proved: dtype, size
  torch::hann_window(4).data_ptr<float>();
  // proved: dtype, size
  torch::hamming_window(4).data_ptr<float>();
}

void atTensorAsItsNumbers() {
  // proved: dtype, size
  at::tensor(std::vector<double>(4)).data_ptr<double>();
  // proved: dtype, size
  at::tensor(std::vector<int>(4)).data_ptr<int>();
}

void castsAsTheirName() {
  // proved: dtype, size
  torch::_cast_Int(floats()).data_ptr<int>();
  // proved: dtype, size
  torch::_cast_Long(floats()).data_ptr<int64_t>();
}

// proved: dtype, size
void integersTakenFromNumberAsIntegers() { (2.5 - ints()).data_ptr<int>(); }
// proved: dtype, size
void squaredMaskAsInt64() { bools().square().data_ptr<int64_t>(); }
Tensor complexFloatsWrappedAsComplexFloats() {
  std::vector<std::complex<float>> spectrum(8);
  // proved: size
  return torch::from_blob(spectrum.data(), {8}, torch::kComplexFloat).clone();
}

Tensor pairedFloatsWrappedAsComplex() {
  std::vector<float> parts(16);
  // proved: size
  return torch::from_blob(parts.data(), {8}, torch::kComplexFloat).clone();
}

void partsOfComplexNumbersAsFloats() {
  const Tensor spectrum = torch::ones({4}, torch::kComplexFloat);
  // proved: size
  spectrum.abs().data_ptr<float>();
  // proved: size
  torch::imag(spectrum).data_ptr<float>();
}

void positionsGivenAsIntegers() {
  const Tensor positions = torch::zeros({4}, torch::kInt);
  floats().index_select(0, positions);
  floats().index_add(0, positions, floats());
}

void gatherGivenIntegers() {
  floats().gather(0, longs());
  floats().scatter(0, longs(), 1);
  floats().take(longs());
}

void gatherGivenNoFloatPositions() { floats().gather(0, torch::zeros({0, 4})); }
void masksGivenAsBools() {
  floats().masked_select(bools());
  torch::where(bools(), ints(), ints());
  torch::where(floats());
}

Tensor wideMaskInvertedForItsBits(const Tensor& scores) {
  const Tensor mask = (scores > 0).to(torch::kLong);
  const Tensor inverse = ~mask;
  return inverse + 1;
}

Tensor invertedByteMaskInConjunction(const Tensor& scores) {
  const Tensor high = (scores > 0).to(torch::kByte);
  const Tensor inverse = ~high;
  return inverse & (scores < 3).to(torch::kByte);
}

void masksOfAllBitsInverted() {
  (~torch::full({4}, 255, torch::kByte)).to(torch::kBool);
  (~torch::zeros({4}, torch::kByte).fill_(255)).any();
  (~(bools().to(torch::kByte) * 255)).to(torch::kBool);
  (~torch::tensor({0, 255, 0}, torch::kByte)).to(torch::kBool);
}

Tensor bufferOfAllBitsInverted() {
  uint8_t flags[] = {0, 255, 0};
  // proved: dtype, size
  return (~torch::from_blob(flags, {3}, torch::kByte)).to(torch::kBool);
}

// proved: dtype, size
void remainderOfNumberAsIntegers() { (2.5 % ints()).data_ptr<int>(); }
void placedAndNormalisedDoublesAsDoubles() {
  // proved: dtype, size
  doubles().index_put({torch::arange(4)}, doubles()).data_ptr<double>();
  const Tensor batch = doubles().unsqueeze(0);
  // proved: dtype, size
  torch::instance_norm(batch, {}, {}, {}, {}, true, 0.1, 1e-5, false).data_ptr<double>();
}

// proved: dtype, size
void roundedQuotientOfIntegersAsIntegers() { torch::floor_divide(ints(), 2).data_ptr<int>(); }
double typedPointerOfUnknownTensorCastToFloats(const Tensor& scores) {
  void* memory = scores.data_ptr<float>();
  return *static_cast<float*>(memory);
}
