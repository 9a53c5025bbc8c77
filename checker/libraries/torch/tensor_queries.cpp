// Methods that describe a tensor or hand out its memory.
#include "checker/libraries/torch/torch.h"

namespace tensor_tidy::libtorch {
namespace {

constexpr std::int64_t kSizesListed = 5;

bool returnSizes(Call& call, const View& tensor) {
  Memory& memory = call.memory;
  const bool isStrides = call.is("strides");
  const Type* element = call.function.result->target;
  // The numbers live in the tensor's own record, and die with it.
  const PlaceId holder = tensor.keeper == PlaceId::None ? memory.create({}) : tensor.keeper;
  const PlaceId block = memory.createBlock(element, Allocator::Container, {});
  memory.store(memory.field(holder, "$" + std::to_string(static_cast<unsigned>(block))), Pointer{block, 0, {}, true});
  const Poly rank = rankOf(call.machine, tensor);
  for (std::int64_t dim = 0; dim < std::min<std::int64_t>(rank.constant().value_or(kSizesListed), 16); ++dim) {
    if (isStrides && (!tensor.shape || tensor.stridesAreAssumed)) break;
    memory.store(memory.objectAt({block, dim * element->stride()}, element),
                 isStrides ? tensor.strides[static_cast<std::size_t>(dim)] : sizeOf(call.machine, tensor, dim));
  }
  const Location site = tensor.sharing.certainty == Certainty::Certain ? memory.location : 0;
  return call.returns(Span{{block}, rank, site, memory.describe(call.self)});
}

}  // namespace

bool describeTensor(Call& call, const View& tensor) {
  Machine& machine = call.machine;
  const std::int64_t elementSize = tensor_tidy::sizeOf(elementOf(tensor));
  const auto named = [&](const Poly& value, const std::string& arguments) {
    const std::string name = call.memory.nameOf(call.self);
    machine.symbols.markDimension(value);
    if (!name.empty()) machine.symbols.name(value, name + "." + call.function.name + "(" + arguments + ")");
    return call.returns(value);
  };
  if (call.is({"stride", "strides"})) machine.noteStridesRead(tensor);
  if (call.is({"sizes", "strides"})) return returnSizes(call, tensor);
  if (call.is("size") && call.size() == 1 && !call.type(0).isObject()) {
    return named(sizeOf(machine, tensor, call.number(0)), machine.symbols.spell(call.number(0)));
  }
  if (call.is("stride") && tensor.shape && !tensor.stridesAreAssumed && !call.type(0).isObject()) {
    const std::optional<std::size_t> dim = dimensionOf(call.number(0), tensor.strides.size());
    return !dim || call.returns(tensor.strides[*dim]);
  }
  if (call.is({"dim", "ndimension"})) return call.returns(rankOf(machine, tensor));
  if (call.is("numel")) return named(machine.countOf(tensor), "");
  if (call.is({"element_size", "itemsize"})) return call.returns(machine.elementBytesOf(tensor));
  if (call.is("nbytes")) return call.returns(machine.countOf(tensor) * machine.elementBytesOf(tensor));
  if (call.is({"scalar_type", "dtype"})) return call.returns(tensor.typeCode);
  if (call.is("device")) return call.returns(tensor.device);
  if (call.is({"is_cpu", "is_cuda"}))
    return call.returns(call.solver.apply(Operator::Equal, tensor.device, call.is("is_cpu") ? kHost : kAccelerator));
  if (call.is("is_floating_point")) return elementSize == 0 || call.returns(Poly(isFloating(elementOf(tensor))));
  if (call.is("defined"))
    return call.returns(
        viewIn(call.memory.peek(call.self)) ? 1 : machine.symbols.get(tensor.shapeKey.part("defined"), kBoolean));
  if (call.is("is_contiguous")) {
    const Poly format = call.numberOr({"memory_format"}, kContiguous);
    if (format == kContiguous) return call.returns(machine.contiguityOf(tensor));
    return tensor.stridesAreAssumed || format != kChannelsLast || !tensor.shape ||
           call.returns(Poly(isChannelsLast(tensor)));
  }
  if (call.is({"type", "toString", "get_device", "is_signed"})) {
    // The program may branch on the answer, which is not followed, so the path must not know better.
    View blurred = tensor;
    if (!call.is("get_device")) blurred.typeCode = machine.solver.fresh(kNonNegative);
    if (!call.is("is_signed")) blurred.device = machine.solver.fresh(kNonNegative);
    if (viewIn(call.memory.peek(call.self))) call.memory.store(call.self, blurred);
    return true;
  }
  if (call.is({"is_same", "is_alias_of"})) {
    const View other = tensorAt(machine, call.place(0));
    const bool isSure = tensor.sharing.certainty == Certainty::Certain && other.sharing.certainty == Certainty::Certain;
    return !isSure || tensor.keeper != other.keeper || call.returns(Poly(1));
  }
  if (call.is("options")) {
    Operands options;
    options.dtype = tensor.typeCode;
    options.device = tensor.device;
    writeOptions(call.memory, call.result, options);
    return true;
  }
  if (call.is({"requires_grad_", "set_requires_grad", "detach_"})) return call.returnsSelf();
  return call.is({"stride", "layout", "requires_grad", "is_sparse", "use_count", "storage_offset", "grad", "is_leaf",
                  "retain_grad", "is_pinned", "has_storage"});
}

bool handsOutData(const Function& method) {
  return llvm::StringRef(method.name).contains("accessor") ||
         (method.result->kind == Type::Kind::Pointer &&
          isOneOf(method.name, {"data_ptr", "const_data_ptr", "mutable_data_ptr", "data"}));
}

bool returnTensorData(Call& call, View tensor) {
  if (!handsOutData(call.function)) return false;
  const bool isAccessor = call.function.result->kind != Type::Kind::Pointer;
  if (!call.function.templateArguments.empty()) {
    call.machine.emit(TypedAccess{tensor, call.function.templateArguments[0], call.function.name});
    // The call throws, so there is no pointer to follow.
    const std::optional<std::int64_t> asked = codeOf(*call.function.templateArguments[0]);
    if (asked && call.solver.differ(tensor.typeCode, *asked)) return true;
    if (asked) tensor.typeCode = *asked;
  }
  if (isAccessor && !call.is("accessor")) return true;
  return call.returns(call.machine.pointerInto(tensor, call.self, call.object.expr, isAccessor));
}

}  // namespace tensor_tidy::libtorch
