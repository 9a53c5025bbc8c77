// Methods that describe a tensor or hand out its memory.
#include "checker/libraries/torch/torch.h"

namespace tensor_tidy::libtorch {
namespace {

constexpr std::int64_t kSizesListed = 5;

Poly strideOf(Machine& machine, const View& tensor, std::size_t dim) {
  const bool isFollowed = (*tensor.shape)[dim] != 1 || tensor.strides[dim] != kStrideNotFollowed;
  return isFollowed ? tensor.strides[dim] : machine.solver.fresh(kNonNegative);
}

bool returnSizes(Call& call, const View& tensor) {
  Memory& memory = call.memory;
  const bool isStrides = call.is("strides");
  if (isStrides) call.machine.noteStridesRead(tensor);
  const Type* element = call.function.result->target;
  if (!element) return true;
  // The numbers live in the tensor's own record, and die with it.
  const PlaceId holder = tensor.keeper == PlaceId::None ? memory.create({}) : tensor.keeper;
  const PlaceId block = memory.createBlock(element, Allocator::Container, {});
  memory.store(memory.field(holder, "$" + std::to_string(static_cast<unsigned>(block))), Pointer{block, 0, {}, true});
  const Poly rank = rankOf(call.machine, tensor);
  for (std::int64_t dim = 0; dim < std::min<std::int64_t>(rank.constant().value_or(kSizesListed), 16); ++dim) {
    if (isStrides && (!tensor.shape || tensor.stridesAreAssumed)) break;
    memory.store(
        memory.objectAt({block, dim * element->stride()}, element),
        isStrides ? strideOf(call.machine, tensor, static_cast<std::size_t>(dim)) : sizeOf(call.machine, tensor, dim));
  }
  const Location site = tensor.sharing.certainty == Certainty::Certain ? memory.location : 0;
  return call.returns(Span{{block}, rank, site, memory.describe(call.self)});
}

bool returnNamed(Call& call, const Poly& value, const std::string& arguments) {
  const std::string name = call.memory.nameOf(call.self);
  call.machine.symbols.markDimension(value);
  if (!name.empty()) call.machine.symbols.name(value, name + "." + call.function.name + "(" + arguments + ")");
  return call.returns(value);
}

bool returnSize(Call& call, const View& tensor) {
  return returnNamed(call, sizeOf(call.machine, tensor, call.number(0)), call.machine.symbols.spell(call.number(0)));
}

bool returnStride(Call& call, const View& tensor) {
  call.machine.noteStridesRead(tensor);
  if (!tensor.shape || tensor.stridesAreAssumed || call.type(0).isObject()) return true;
  const std::optional<std::size_t> dim = dimensionOf(call.number(0), tensor.strides.size());
  return !dim || call.returns(strideOf(call.machine, tensor, *dim));
}

bool returnRank(Call& call, const View& tensor) { return call.returns(rankOf(call.machine, tensor)); }
bool returnCount(Call& call, const View& tensor) { return returnNamed(call, call.machine.countOf(tensor), ""); }
bool returnDtype(Call& call, const View& tensor) { return call.returns(tensor.typeCode); }
bool returnDevice(Call& call, const View& tensor) { return call.returns(tensor.device); }
bool returnItself(Call& call, const View&) { return call.returnsSelf(); }
bool returnUnknown(Call&, const View&) { return true; }

bool returnBytes(Call& call, const View& tensor) {
  return call.returns((call.is("nbytes") ? call.machine.countOf(tensor) : 1) * call.machine.elementBytesOf(tensor));
}

template <std::int64_t Device>
bool returnIsOn(Call& call, const View& tensor) {
  return call.returns(call.solver.apply(Operator::Equal, tensor.device, Device));
}

bool returnIsFloating(Call& call, const View& tensor) {
  return elementOf(tensor) == Element::Unknown || call.returns(Poly(isFloating(elementOf(tensor))));
}

bool returnIsDefined(Call& call, const View& tensor) {
  if (viewIn(call.memory.peek(call.self))) return call.returns(Poly(1));
  return call.returns(call.machine.symbols.get(tensor.shapeKey.part("defined"), kBoolean));
}

bool returnIsContiguous(Call& call, const View& tensor) {
  const Poly format = call.numberOr({"memory_format"}, kContiguous);
  if (format == kContiguous) return call.returns(call.machine.contiguityOf(tensor));
  return tensor.stridesAreAssumed || format != kChannelsLast || !tensor.shape ||
         call.returns(Poly(isChannelsLast(tensor)));
}

bool returnIsSame(Call& call, const View& tensor) {
  const View other = tensorAt(call.machine, call.place(0));
  const bool isSure = tensor.sharing.certainty == Certainty::Certain && other.sharing.certainty == Certainty::Certain;
  return !isSure || tensor.keeper != other.keeper || call.returns(Poly(1));
}

bool returnOptions(Call& call, const View& tensor) {
  writeOptions(call.memory, call.result, {.tensors = {}, .dtype = tensor.typeCode, .device = tensor.device});
  return true;
}

/// A typed pointer or accessor is had only from a tensor of that dtype. False when the call throws.
bool passesTypeTest(Call& call, View& tensor) {
  if (call.function.templateArguments.empty()) return true;
  call.machine.emit(TypedAccess{tensor, call.function.templateArguments[0], call.function.name});
  const std::optional<std::int64_t> asked = codeOf(*call.function.templateArguments[0]);
  if (!asked) return true;
  if (call.solver.differ(tensor.typeCode, *asked)) return false;
  // Where the handler of a `try` goes on, the call has shown nothing.
  if (!call.machine.trying) call.solver.assume(tensor.typeCode - *asked, false);
  tensor.typeCode = *asked;
  return true;
}

template <bool IsAccessor>
bool returnMemory(Call& call, const View& held) {
  View tensor = held;
  return !passesTypeTest(call, tensor) ||
         call.returns(lendMemory(call.machine, tensor, call.self, call.object.expr, IsAccessor));
}

/// It is for a kernel, whose code is not followed.
bool returnPackedAccessor(Call& call, const View& held) {
  View tensor = held;
  passesTypeTest(call, tensor);
  return true;
}

/// Indexing an accessor gives another accessor, and in the end an element.
bool indexAccessor(Call& call) {
  const Value held = call.memory.peek(call.self);
  if (!std::holds_alternative<Pointer>(held)) return true;
  if (call.result != PlaceId::None) return call.returns(held);
  call.returned = held;
  return true;
}

}  // namespace

Rows queryRows() {
  constexpr SiteKind kAccess = SiteKind::RawAccess;
  constexpr llvm::StringLiteral kAll = "at::Tensor at::TensorBase torch::stable::Tensor";
  constexpr llvm::StringLiteral kAccessors =
      "at::TensorAccessor at::TensorAccessorBase at::GenericPackedTensorAccessor at::GenericPackedTensorAccessorBase "
      "torch::headeronly::detail::TensorAccessor torch::headeronly::detail::TensorAccessorBase "
      "torch::headeronly::detail::GenericPackedTensorAccessor "
      "torch::headeronly::detail::GenericPackedTensorAccessorBase";
  return {
      {kAll, "data_ptr const_data_ptr mutable_data_ptr", "", onTensor<returnMemory<false>>, kAccess, true},
      // Tensor::data() is also the name of an operator.
      {kAll, "data", "-> pointer", onTensor<returnMemory<false>>, kAccess},
      {kAll, "accessor", "", onTensor<returnMemory<true>>, kAccess, true},
      {kAll, "packed_accessor32 packed_accessor64", "", onTensor<returnPackedAccessor>, kAccess, true},
      {kAll, "packed_accessor generic_packed_accessor", "", onTensor<returnPackedAccessor>, kAccess},
      {kAccessors, "operator[]", "any", indexAccessor},
      {kAccessors, "size stride sizes strides data", "..."},
      {kAll, "sizes strides", "", onTensor<returnSizes>},
      {kAll, "size", "integer", onTensor<returnSize>},
      {kAll, "stride", "any", onTensor<returnStride>},
      {kAll, "dim ndimension", "", onTensor<returnRank>},
      {kAll, "numel", "", onTensor<returnCount>},
      {kAll, "element_size itemsize nbytes", "", onTensor<returnBytes>},
      {kAll, "scalar_type dtype", "", onTensor<returnDtype>},
      {kAll, "device", "", onTensor<returnDevice>},
      {kAll, "is_cpu", "", onTensor<returnIsOn<kHost>>},
      {kAll, "is_cuda", "", onTensor<returnIsOn<kAccelerator>>},
      {kAll, "is_floating_point", "", onTensor<returnIsFloating>},
      {kAll, "defined", "", onTensor<returnIsDefined>},
      {kAll, "is_contiguous", "...", onTensor<returnIsContiguous>},
      {kAll, "is_same is_alias_of", "object", onTensor<returnIsSame>},
      {kAll, "options", "", onTensor<returnOptions>},
      {kAll, "type toString get_device is_signed", "", Effect{Effect::Kind::Describes, kResult}},
      {kAll, "requires_grad_ set_requires_grad detach_", "...", onTensor<returnItself>},
      {kAll, "layout requires_grad is_sparse use_count storage_offset grad is_leaf retain_grad is_pinned has_storage",
       "...", onTensor<returnUnknown>},
  };
}

}  // namespace tensor_tidy::libtorch
