#include "checker/libraries/torch/tensor.h"

namespace tensor_tidy::libtorch {
namespace {

struct Dtype {
  std::int64_t code;
  Element element;
  std::string_view inAt;
  std::string_view inTorch;
};

constexpr auto kDtypes = std::to_array<Dtype>({{kByte, Element::UInt8, "kByte", "kUInt8"},
                                               {1, Element::Int8, "kChar", "kInt8"},
                                               {2, Element::Int16, "kShort", "kInt16"},
                                               {kInt, Element::Int32, "kInt", "kInt32"},
                                               {kLong, Element::Int64, "kLong", "kInt64"},
                                               {5, Element::Float16, "kHalf", "kFloat16"},
                                               {kFloat, Element::Float32, "kFloat", "kFloat32"},
                                               {kDouble, Element::Float64, "kDouble", "kFloat64"},
                                               {9, Element::Complex64, "kComplexFloat", "kComplexFloat"},
                                               {10, Element::Complex128, "kComplexDouble", "kComplexDouble"},
                                               {kBool, Element::Bool, "kBool", "kBool"},
                                               {15, Element::BFloat16, "kBFloat16", "kBFloat16"},
                                               // LibTorch 1 lacks these, so no fix names them.
                                               {27, Element::UInt16, "", ""},
                                               {28, Element::UInt32, "", ""},
                                               {29, Element::UInt64, "", ""}});

Element elementByCode(std::int64_t code) {
  const auto* found = std::ranges::find(kDtypes, code, &Dtype::code);
  return found == kDtypes.end() ? Element::Unknown : found->element;
}

constexpr std::array<std::size_t, 4> kChannelsLastOrder{0, 2, 3, 1};

PlaceId autocastPlace(Machine& machine) { return machine.places.root(keyOf("autocast"), {.storage = Storage::Static}); }

}  // namespace

const Family kTensor{"tensor", elementByCode, true};

std::optional<std::int64_t> codeOf(Element element) {
  const auto* found = std::ranges::find(kDtypes, element, &Dtype::element);
  return found == kDtypes.end() ? std::nullopt : std::optional(found->code);
}

std::optional<std::int64_t> codeOf(const Type& type) {
  const bool isOneNumber = !type.isObject() || (type.size == 2 && isFloating(type.element));
  return isOneNumber ? codeOf(type.element) : std::nullopt;
}

std::optional<Poly> dtypeNamed(llvm::StringRef name) {
  const auto* found = std::ranges::find(kDtypes, "k" + name.str(), &Dtype::inAt);
  return found == kDtypes.end() ? std::nullopt : std::optional<Poly>(found->code);
}

std::string_view constantFor(Element element, llvm::StringRef space) {
  const auto* found = std::ranges::find(kDtypes, element, &Dtype::element);
  return found == kDtypes.end() ? "" : space == "torch" ? found->inTorch : found->inAt;
}

bool isTensor(const Type& type) { return type.as("at::TensorBase") || type.name == "at::Tensor"; }

View tensorAt(Machine& machine, PlaceId place) {
  View view = viewAt(machine, kTensor, place);
  if (viewIn(machine.memory.peek(place))) view.truth = machine.truthIn(view);
  return view;
}

View unknownTensor(Machine& machine) { return machine.unknownView(kTensor, machine.memory.unknown()); }

Poly rankOf(Machine& machine, const View& tensor) {
  if (tensor.shape) return std::ssize(*tensor.shape);
  return machine.solver.resolve(machine.symbols.get(tensor.shapeKey.part("rank"), kNonNegative));
}

std::optional<std::size_t> dimensionOf(const std::optional<Poly>& dim, std::size_t rank) {
  if (!dim || !dim->isConstant()) return {};
  const auto count = static_cast<std::int64_t>(rank);
  const std::int64_t index = dim->constantTerm() < 0 ? dim->constantTerm() + count : dim->constantTerm();
  return index >= 0 && index < count ? std::optional(static_cast<std::size_t>(index)) : std::nullopt;
}

Poly sizeOf(Machine& machine, const View& tensor, const Poly& dim) {
  if (!tensor.shape) return machine.solver.resolve(machine.symbols.get(tensor.shapeKey.part(dim), kNonNegative));
  const std::optional<std::size_t> index = dimensionOf(dim, tensor.shape->size());
  return index ? (*tensor.shape)[*index] : machine.solver.fresh(kNonNegative);
}

bool revealRank(Machine& machine, View& tensor, std::size_t rank) {
  if (tensor.shape) return tensor.shape->size() == rank;
  Shape shape;
  for (std::size_t dim = 0; dim < rank; ++dim) shape.push_back(sizeOf(machine, tensor, static_cast<std::int64_t>(dim)));
  const bool wereAssumed = tensor.stridesAreAssumed;
  pack(tensor, std::move(shape));
  tensor.stridesAreAssumed = wereAssumed;
  return true;
}

void forgetShape(Machine& machine, View& tensor) { forgetShape(tensor, machine.memory.unknown()); }

void layOut(Machine& machine, View& tensor, const Operands& operands) {
  forgetShape(machine, tensor);
  const std::optional<Shape>& sizes = operands.lists[0];
  if (sizes) pack(tensor, *sizes);
  tensor.stridesAreAssumed = false;
  if (operands.lists.size() == 1) return;
  const std::optional<Shape>& strides = operands.lists[1];
  if (!sizes || !strides || strides->size() != sizes->size()) return forgetShape(machine, tensor);
  tensor.strides = *strides;
  tensor.layoutCause = {machine.memory.location, "the strides are given here"};
  // A stride that is worked out at run time may well be the contiguous one.
  tensor.stridesAreAssumed = !isContiguous(tensor) && !llvm::all_of(*strides, std::mem_fn(&Poly::isConstant));
}

void noteWrite(Machine& machine, const View& tensor, const std::string& operation) {
  machine.emit(Write{tensor, operation});
  ++machine.memory.edit(tensor.buffer).writes.all;
  ++machine.memory.edit(tensor.buffer).writes.byViews;
}

View aliasOf(Machine& machine, View tensor) {
  // A view keeps its base alive, yet has sizes of its own, which die with it.
  const PlaceId keeper = machine.memory.create({});
  if (tensor.keeper != PlaceId::None) machine.memory.store(keeper, Pointer{tensor.keeper, 0, {}, true});
  tensor.keeper = keeper;
  tensor.isWholeBuffer = false;
  return tensor;
}

View copyOf(Machine& machine, View tensor) {
  machine.allocate(tensor);
  return tensor;
}

void keepOrder(View& tensor) {
  if (!tensor.shape) return;
  const std::optional<std::vector<std::size_t>> order = memoryOrder(tensor);
  const bool wasChannelsLast = suggestsChannelsLast(tensor) == true;
  tensor.strides = order ? stridesInOrder(*tensor.shape, *order) : packedStrides(*tensor.shape);
  tensor.stridesAreAssumed |= !order;
  if (wasChannelsLast || isContiguous(tensor)) return;
  for (const auto [size, stride] : llvm::zip(*tensor.shape, tensor.strides)) {
    if (size == 1) stride = kStrideNotFollowed;
  }
}

void keepStrides(View& tensor) {
  if (!tensor.shape) return;
  const Shape before = tensor.strides;
  keepOrder(tensor);
  const auto isKept = [](const auto& dim) { return std::get<0>(dim) == 1 || std::get<1>(dim) == std::get<2>(dim); };
  if (llvm::all_of(llvm::zip(*tensor.shape, tensor.strides, before), isKept)) tensor.strides = before;
}

void makeChannelsLast(View& tensor, Note cause) {
  tensor.strides = stridesInOrder(*tensor.shape, kChannelsLastOrder);
  tensor.stridesAreAssumed = false;
  tensor.layoutCause = std::move(cause);
}

bool isChannelsLast(const View& tensor) {
  if (!tensor.shape || tensor.shape->size() != kChannelsLastOrder.size()) return false;
  const Shape wanted = stridesInOrder(*tensor.shape, kChannelsLastOrder);
  return llvm::all_of(llvm::zip(*tensor.shape, tensor.strides, wanted),
                      [](const auto& dim) { return std::get<0>(dim) == 1 || std::get<1>(dim) == std::get<2>(dim); });
}

std::optional<bool> suggestsChannelsLast(const View& tensor) {
  if (!tensor.shape) return {};
  const Shape& shape = *tensor.shape;
  // Five dimensions have a channels-last format of their own.
  if (shape.size() != kChannelsLastOrder.size()) return shape.size() == 5 ? std::nullopt : std::optional(false);
  if (tensor.stridesAreAssumed) return {};
  // Of the dimensions of size 1, only the batch has a stride that is followed.
  bool isSure = true;
  Poly least = 0;
  for (const std::size_t dim : llvm::reverse(kChannelsLastOrder)) {
    if (shape[dim] == 1 && (dim != 0 || !isSure)) {
      isSure = false;
      continue;
    }
    if (tensor.strides[dim] == kStrideNotFollowed) return {};
    const std::optional<bool> isOutOfOrder = least == 0 ? false : isLarger(least, tensor.strides[dim]);
    if (isOutOfOrder != false) return isOutOfOrder ? std::optional(false) : std::nullopt;
    least = tensor.strides[dim] * shape[dim];
  }
  return isSure ? std::optional(true) : std::nullopt;
}

bool mayAutocast(Machine& machine) {
  return machine.memory.find(autocastPlace(machine)) && machine.memory.number(autocastPlace(machine)) != 0;
}

void setAutocast(Machine& machine, const Poly& isEnabled) { machine.memory.store(autocastPlace(machine), isEnabled); }

std::optional<Shape> Operands::list() const {
  if (!lists.empty()) return lists[0];
  Shape values;
  for (const std::optional<Poly>& value : integers) {
    if (!value) return {};
    values.push_back(*value);
  }
  return values;
}

}  // namespace tensor_tidy::libtorch
