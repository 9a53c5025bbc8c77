// The small types that operators take: options, devices, scalars, indices and literal data.
#include "checker/libraries/std/standard.h"
#include "checker/libraries/torch/torch.h"

namespace tensor_tidy::libtorch {
namespace {

constexpr std::int64_t kUnset = -1;
constexpr std::int64_t kMaxTensorsListed = 16;
constexpr std::array<llvm::StringLiteral, 3> kBoundFields{"$start", "$stop", "$step"};

bool isDtype(const Type& type) { return type.name == "c10::ScalarType" || type.name == "caffe2::TypeMeta"; }
bool isDevice(const Type& type) {
  return isOneOf(type.name, {"c10::Device", "c10::DeviceType", "torch::stable::Device"});
}
bool isText(const Type& type) {
  return type.as("std::basic_string") || (type.target && type.target->element == Element::Char);
}

Poly deviceNamed(Call& call, std::size_t index) {
  std::string name = call.text(index).value_or("");
  // A name that is put together begins with its kind.
  for (const Expr* part = call.arguments[index].expr; part && name.empty();
       part = part->operands.empty() ? nullptr : part->operands[0]) {
    if (part->kind == Expr::Kind::Conditional) break;
    if (part->kind == Expr::Kind::Text) name = part->text;
  }
  if (name.empty() && call.solver.differ(standard::numberFor(call, index), standard::numberFor("cpu")))
    return kAccelerator;
  if (name.starts_with("cpu")) return kHost;
  if (name.starts_with("cuda")) return kAccelerator;
  // Any other kind of device is not the host either.
  const bool isWhole = call.text(index).has_value() && !name.empty();
  return call.solver.fresh({isWhole ? kAccelerator + 1 : kHost, INT64_MAX});
}

void addTensors(Call& call, Operands& operands, PlaceId list, const Type& type) {
  const std::optional<Span> tensors = call.machine.elementsOf(list, &type);
  const std::optional<std::int64_t> count = tensors ? call.solver.constant(tensors->size) : std::nullopt;
  operands.hasUnknownTensors = !count || *count > kMaxTensorsListed || *count < 1;
  if (!tensors) return;
  for (std::int64_t index = 0; index < (operands.hasUnknownTensors ? 1 : *count); ++index) {
    const Pointer element = tensors->data.plus(index * type.target->stride());
    operands.tensors.push_back(tensorAt(call.machine, call.memory.objectAt(element, type.target)));
  }
}

/// TensorOptions takes a dtype, a device or anything that makes a device.
void setOption(Call& call, Operands& options) {
  if (!call.function.templateArguments.empty() && call.size() == 0) {
    const std::optional<std::int64_t> code = codeOf(*call.function.templateArguments[0]);
    options.dtype = code ? *code : call.solver.fresh(kNonNegative);
  } else if (call.size() > 0 && isText(call.type(0))) {
    options.device = deviceNamed(call, 0);
  } else if (call.size() > 0) {
    addOperand(call, options, call.place(0), call.type(0));
  }
}

bool makeOptions(Call& call) {
  if (!call.isConstructor() && call.function.result->name != "c10::TensorOptions") return !call.isIn("c10");
  const bool isChange = call.hasSelf() && !call.isConstructor();
  Operands options;
  if (isChange) readOptions(call.memory, call.self, options);
  setOption(call, options);
  if (call.is("requires_grad")) options.needsGradient = options.flags == Shape{1};
  if (call.is("pinned_memory")) options.mayBePinned = options.flags != Shape{0};
  writeOptions(call.memory, call.result, options);
  if (isChange) checkDiscarded(call);
  return true;
}

bool returnOption(Call& call, const Unit& unit) {
  if (call.function.result->name == "c10::TensorOptions") return false;
  Operands options;
  readOptions(call.memory, call.self, options);
  return call.returns(call.is("dtype") ? options.dtype.value_or(unit.defaultDtype(call.machine))
                                       : options.device.value_or(kHost));
}

bool countGpus(Call& call) {
  const std::optional<bool> onHost = call.machine.deploysOn(kHost);
  const Poly count = call.is("is_available") ? 1 : call.machine.symbols.get(keyOf("GPUs"), {1, INT64_MAX});
  if (onHost != call.machine.deploysOn(kAccelerator)) return call.returns(*onHost ? 0 : count);
  const Poly hasCuda = call.machine.symbols.get(keyOf("has CUDA"), kBoolean);
  call.machine.symbols.markEnvironment(hasCuda);
  return call.returns(call.is("is_available") ? hasCuda : call.machine.branch(hasCuda) ? count : 0);
}

bool isCode(const Type& type) { return isDtype(type) || isDevice(type); }
/// A dtype or a device is kept as its code.
Poly ownCode(Call& call) { return call.memory.number(call.self, kNonNegative); }

bool compareCodes(Call& call) {
  if (!isCode(call.type(0)) || !isCode(call.type(call.size() - 1))) return false;
  const Poly left = call.hasSelf() ? ownCode(call) : call.memory.number(call.value(0), kNonNegative);
  const Poly right = call.memory.number(call.value(call.size() - 1), kNonNegative);
  return call.returns(call.solver.apply(call.is("operator==") ? Operator::Equal : Operator::NotEqual, left, right));
}

bool convertDtype(Call& call) { return isDtype(call.type(0)) && call.returns(call.number(0)); }

bool describeDtype(Call& call) {
  const Element element = kTensor.elementOf((call.hasSelf() ? ownCode(call) : call.number(0)).constant().value_or(-1));
  if (element == Element::Unknown || ((element == Element::Bool || isComplex(element)) && call.is("isIntegralType")))
    return true;
  return call.returns(call.is({"itemsize", "elementSize"}) ? Poly(tensor_tidy::sizeOf(element))
                                                           : Poly(isFloating(element) == call.is("isFloatingType")));
}

bool useDtypeOfType(Call& call) {
  const std::optional<std::int64_t> code =
      call.function.templateArguments.empty() ? std::nullopt : codeOf(*call.function.templateArguments[0]);
  return !code || call.returns(call.is("Make") ? *code : call.solver.apply(Operator::Equal, ownCode(call), *code));
}

bool constructCode(Call& call) {
  return call.size() == 0 || call.returns(isText(call.type(0)) ? deviceNamed(call, 0) : call.number(0));
}

template <std::int64_t Device>
bool testDevice(Call& call) {
  return call.returns(call.solver.apply(Operator::Equal, ownCode(call), Device));
}

bool printCode(Call& call) {
  return (isCode(call.type(1)) || call.type(1).name == "c10::TensorOptions") &&
         apply({Effect::Kind::Describes, 0}, call);
}

bool spellCode(Call& call) { return isCode(call.type(0)) && apply({Effect::Kind::Describes, kResult}, call); }

void setIndexKind(Call& call, Index::Kind kind) {
  call.memory.store(call.memory.field(call.self, "$kind"), Poly(static_cast<std::int64_t>(kind)));
}

bool constructIndex(Call& call) {
  const bool isSlice = call.isIn("at::indexing::Slice");
  const Type* type = call.size() > 0 ? &call.type(0) : nullptr;
  if (isSlice || (type->kind == Type::Kind::Integer && type->element != Element::Bool && type->name.empty())) {
    Operands bounds;
    for (std::size_t index = 0; index < call.size(); ++index)
      addOperand(call, bounds, call.place(index), call.type(index));
    for (const auto [index, field] : llvm::enumerate(kBoundFields)) {
      const Poly open = index == 0 ? 0 : index == 1 ? INT64_MAX : 1;
      call.memory.store(call.memory.field(call.self, field), bounds.integer(index).value_or(open));
    }
    setIndexKind(call, isSlice ? Index::Kind::Slice : Index::Kind::Integer);
  } else if (type->name == "at::indexing::Slice" || isTensor(*type)) {
    call.passTo(isTensor(*type) ? call.memory.field(call.self, "$tensor") : call.self, 0);
    if (isTensor(*type)) setIndexKind(call, Index::Kind::Tensor);
  } else if (llvm::StringRef(type->name).ends_with("nullopt_t")) {
    setIndexKind(call, Index::Kind::NewAxis);
  } else if (type->name == "at::indexing::EllipsisIndexType" || isText(*type)) {
    setIndexKind(call, Index::Kind::Ellipsis);
  }
  return true;
}

/// The data given to torch::tensor is kept as a tensor with no memory.
bool constructLiteral(Call& call, const Unit& unit) {
  const Type& type = call.type(0);
  const std::optional<Span> list = type.isObject() ? call.machine.elementsOf(call.place(0), &type) : std::nullopt;
  const Type& element = list ? *type.target : type;
  View data = unknownTensor(call.machine);
  data.keeper = PlaceId::None;
  if (element.name == call.function.scope) {
    const auto parts = call.memory.partsOf(list->data.place);
    if (parts.empty()) return true;
    data = tensorAt(call.machine, parts.back());
    for (const PlaceId part : parts) {
      const Truth truth = tensorAt(call.machine, part).truth;
      if (truth != Truth::One && data.truth != Truth::AllBits) data.truth = truth;
    }
    if (!data.shape) return true;
    data.shape->insert(data.shape->begin(), list->size);
    pack(data, *data.shape);
    return call.returns(data);
  }
  if (const std::optional<std::int64_t> code = codeOf(element)) {
    data.typeCode = *code == kInt                         ? kLong
                    : *code == kFloat || *code == kDouble ? unit.defaultDtype(call.machine)
                                                          : *code;
  }
  if (list || !type.isObject()) pack(data, list ? Shape{list->size} : Shape{});
  if (const std::optional<std::int64_t> number = type.isObject() ? std::nullopt : call.number(0).constant())
    data.truth = number == 0 || number == 1 ? Truth::One : number == UINT8_MAX ? Truth::AllBits : Truth::Unknown;
  return call.returns(data);
}

bool constructScalar(Call& call) {
  if (call.type(0).isObject()) return false;
  // A bool is neither an integer nor a float to the rules of promotion.
  if (call.type(0).element != Element::Bool)
    call.memory.store(call.memory.field(call.self, "$isFloat"), Poly(call.type(0).kind == Type::Kind::Float));
  return call.returns(call.number(0));
}

}  // namespace

void readOptions(Memory& memory, PlaceId options, Operands& operands) {
  operands.needsGradient = memory.number(memory.field(options, "$gradient")) == 1;
  operands.mayBePinned = memory.number(memory.field(options, "$pinned")) == 1;
  for (const auto& [field, slot] : {std::pair("$dtype", &operands.dtype), std::pair("$device", &operands.device),
                                    std::pair("$format", &operands.memoryFormat)}) {
    const Value value = memory.peek(memory.field(options, field));
    // Options from elsewhere seldom carry a memory format.
    if (slot == &operands.memoryFormat && std::holds_alternative<Unknown>(value)) continue;
    if (const Poly code = memory.number(value, kNonNegative); code != kUnset) *slot = code;
  }
}

void writeOptions(Memory& memory, PlaceId options, const Operands& operands) {
  memory.store(memory.field(options, "$gradient"), Poly(operands.needsGradient));
  memory.store(memory.field(options, "$pinned"), Poly(operands.mayBePinned));
  memory.store(memory.field(options, "$dtype"), operands.dtype.value_or(kUnset));
  memory.store(memory.field(options, "$device"), operands.device.value_or(kUnset));
  memory.store(memory.field(options, "$format"), operands.memoryFormat.value_or(kUnset));
}

void addOperand(Call& call, Operands& operands, PlaceId argument, const Type& type) {
  Memory& memory = call.memory;
  const auto isInteger = [](const Type& held) {
    return (held.kind == Type::Kind::Integer && held.name.empty()) || held.name == "c10::SymInt";
  };
  if (standard::isOptional(type)) {
    const Type& held = *type.arguments[0];
    const std::optional<PlaceId> value = standard::optionalValue(memory, argument, type);
    operands.hasUnsureOptional |= value && !standard::surelyHasValue(memory, argument);
    if (value) addOperand(call, operands, *value, held);
    if (!value && isInteger(held) && held.element != Element::Bool) operands.integers.emplace_back();
  } else if (isTensor(type)) {
    operands.tensors.push_back(tensorAt(call.machine, argument));
  } else if (isDtype(type)) {
    operands.dtype = memory.number(argument, kNonNegative);
  } else if (isDevice(type)) {
    operands.device = memory.number(argument, kNonNegative);
  } else if (type.name == "c10::MemoryFormat") {
    operands.memoryFormat = memory.number(argument, kNonNegative);
  } else if (type.name == "c10::TensorOptions") {
    readOptions(memory, argument, operands);
  } else if (type.name == "c10::Scalar") {
    const std::optional<std::int64_t> isFloat = memory.number(memory.field(argument, "$isFloat")).constant();
    operands.scalars.push_back({memory.number(argument), isFloat ? std::optional(*isFloat != 0) : std::nullopt});
  } else if (type.isBool()) {
    operands.flags.push_back(memory.number(argument));
  } else if (isInteger(type)) {
    operands.integers.emplace_back(memory.number(argument));
  } else if (type.role == Type::Role::Span && isTensor(*type.target)) {
    addTensors(call, operands, argument, type);
  } else if (type.role == Type::Role::Span && isInteger(*type.target) && !isText(type)) {
    call.machine.use(argument);
    operands.lists.push_back(call.machine.numbersIn(argument, &type));
  } else if (type.kind != Type::Kind::Float && type.name != "c10::Layout") {
    operands.hasOtherArguments = true;
  }
}

Operands operandsOf(Call& call, const Unit& unit) {
  Operands operands;
  operands.defaultDtype = unit.defaultDtype(call.machine);
  if (call.hasSelf()) operands.tensors.push_back(tensorAt(call.machine, call.self));
  for (std::size_t index = 0; index < call.size(); ++index)
    addOperand(call, operands, call.place(index), call.type(index));
  operands.startsWithScalar = !call.hasSelf() && call.size() > 0 && call.type(0).name == "c10::Scalar";
  operands.forcesCopy = call.numberOr({"copy"}, 0) != 0;
  const Expr* written = call.size() > 0 ? call.arguments[0].expr : nullptr;
  while (written && !written->operands.empty() && written->kind != Expr::Kind::Conditional)
    written = written->operands[0];
  operands.isDeviceLiteral = !written || written->kind == Expr::Kind::Number || written->kind == Expr::Kind::Text ||
                             (written->variable && written->variable->isStatic && written->variable->isConst);
  return operands;
}

std::optional<std::vector<Index>> indicesIn(Call& call, std::size_t argument) {
  Memory& memory = call.memory;
  const Type& type = call.type(argument);
  const std::optional<Span> list = call.machine.elementsOf(call.place(argument), &type);
  const std::optional<std::int64_t> count = list ? call.solver.constant(list->size) : std::nullopt;
  if (!count || *count > kMaxTensorsListed) return {};
  std::vector<Index> indices;
  for (std::int64_t position = 0; position < *count; ++position) {
    const PlaceId place = memory.objectAt(list->data.plus(position * type.target->stride()), type.target);
    Index& index = indices.emplace_back();
    if (const auto kind = memory.number(memory.field(place, "$kind")).constant())
      index.kind = static_cast<Index::Kind>(*kind);
    for (const auto [bound, field] : llvm::zip(index.bounds, kBoundFields))
      bound = memory.number(memory.field(place, field));
    if (index.kind != Index::Kind::Tensor) continue;
    const View mask = tensorAt(call.machine, memory.field(place, "$tensor"));
    if (mask.typeCode == kByte) checkInvertedMask(call.machine, mask);
    // An integer tensor with no dimensions selects, as a number does.
    if (mask.shape && mask.shape->empty()) index.kind = Index::Kind::Unknown;
  }
  return indices;
}

Rows argumentRows() {
  constexpr llvm::StringLiteral kCodes = "c10::Device caffe2::TypeMeta torch::stable::Device";
  return {
      {"c10::Scalar c10::SymInt", "(constructor)", "any", constructScalar},
      {"c10::TensorOptions", "dtype device", "", withUnit<returnOption>},
      {"c10::TensorOptions", "...", "...", makeOptions},
      {"c10", "dtype device device_index layout requires_grad memory_format", "...", makeOptions},
      {"torch::cuda at::cuda", "is_available device_count", "", countGpus},
      {kNamespaces, "operator== operator!=", "any, ...", compareCodes},
      // The dispatch macros switch on the result of a function that is outside LibTorch's namespaces.
      {"c10 caffe2::TypeMeta detail", "typeMetaToScalarType scalarTypeToTypeMeta fromScalarType scalar_type", "any",
       convertDtype},
      {"c10", "elementSize isFloatingType isIntegralType", "c10::ScalarType, ...", describeDtype},
      {"caffe2::TypeMeta", "itemsize", "", describeDtype},
      {"caffe2::TypeMeta", "Make Match", "", useDtypeOfType},
      {kCodes, "(constructor)", "...", constructCode},
      {kCodes, "type toScalarType", "", [](Call& call) { return call.returns(ownCode(call)); }},
      {kCodes, "is_cpu", "", testDevice<kHost>},
      {kCodes, "is_cuda", "", testDevice<kAccelerator>},
      {kCodes, "name str id", "", Effect{Effect::Kind::Describes, kResult}},
      {kCodes, "...", "...", [](Call& call) { return !call.hasSelf() || call.function.isConst; }},
      {kNamespaces, "toString DeviceTypeName getDtypeNames str", "any, ...", spellCode},
      {kNamespaces, "operator<<", "std::basic_ostream, any", printCode},
      {"at::indexing::Slice", "(constructor)", "...", constructIndex},
      {"at::indexing::TensorIndex", "(constructor)", "any", constructIndex},
      {"torch::detail::TensorDataContainer", "(constructor)", "any", withUnit<constructLiteral>},
  };
}

}  // namespace tensor_tidy::libtorch
