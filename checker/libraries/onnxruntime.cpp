// ONNX Runtime's C++ API, and the part of its C API that lends and hands out memory.
#include "checker/analysis/geometry.h"
#include "checker/libraries/libraries.h"

namespace tensor_tidy::onnxruntime {
namespace {

constexpr std::int64_t kOutputsFollowed = 4;
constexpr std::int64_t kDefaultMemoryType = 0;

/// By ONNXTensorElementDataType, whose numbers are those of the ONNX format.
constexpr auto kElements = std::to_array<Element>(
    {Element::Unknown, Element::Float32, Element::UInt8, Element::Int8, Element::UInt16, Element::Int16, Element::Int32,
     Element::Int64, Element::Unknown, Element::Bool, Element::Float16, Element::Float64, Element::UInt32,
     Element::UInt64, Element::Unknown, Element::Unknown, Element::BFloat16});

Element elementByCode(std::int64_t code) {
  return code >= 0 && code < std::ssize(kElements) ? kElements[static_cast<std::size_t>(code)] : Element::Unknown;
}

constexpr Family kValue{"Ort::Value", elementByCode, true};

Poly codeOf(const Type& type) {
  const Element element = type.name == "Ort::Float16_t"    ? Element::Float16
                          : type.name == "Ort::BFloat16_t" ? Element::BFloat16
                                                           : type.element;
  return (llvm::find(kElements, element) - kElements.begin()) % std::ssize(kElements);
}

/// A value of that type, whose shape is a pointer and a length from that argument on.
View describedBy(Call& call, std::size_t shape, const Poly& typeCode) {
  View view = call.machine.unknownView(kValue, call.memory.unknown());
  view.typeCode = typeCode;
  view.stridesAreAssumed = false;
  const Pointer sizes = call.pointer(shape);
  const Poly rank = call.number(shape + 1);
  call.machine.emit(Use{Span{sizes, rank, call.memory.location, call.memory.describe(sizes.place)}});
  if (auto known = call.machine.numbersAt(sizes, rank, call.type(shape).target)) pack(view, std::move(*known));
  return view;
}

/// The arguments are a MemoryInfo or a deleter, the data, and its length in units of that many bytes.
View borrow(Call& call, View view, std::int64_t unit) {
  const Value where = call.memory.peek(call.pointer(0).place);
  if (const auto* device = std::get_if<Poly>(&where)) view.device = *device;
  const bool hasDeleter = call.find({"deleter"}).has_value();
  if (hasDeleter) call.memory.escape(call.pointer(1).place);
  return call.machine.wrap({.memory = call.pointer(1), .view = view, .statedBytes = call.number(2) * unit},
                           {.hasDeleter = hasDeleter});
}

View newOutput(Machine& machine) {
  View view = machine.unknownView(kValue, machine.memory.unknown());
  machine.allocate(view);
  return view;
}

bool createTensor(Call& call) {
  const std::optional<std::size_t> shape = call.find({"shape"});
  if (!shape) return false;
  const Type* element = call.function.templateArguments.empty() ? nullptr : call.function.templateArguments[0];
  View view = describedBy(call, *shape, element ? codeOf(*element) : call.number(call.size() - 1));
  if (call.find({"p_data"})) return call.returns(borrow(call, view, element ? element->size : 1));
  call.machine.allocate(view);
  return call.returns(view);
}

/// A MemoryInfo holds its device, and converts to a pointer to itself.
bool modelMemoryInfo(Call& call) {
  if (call.isIn("Ort::MemoryInfo") && call.is("CreateCpu")) return call.returns(Poly(kHost));
  if (call.isIn("Ort::MemoryInfo") && call.isConstructor() && call.size() == 4) {
    // The other memory types of a GPU's allocator are on the host.
    const bool isOnGpu = call.text(0) == "Cuda" && call.number(3) == kDefaultMemoryType;
    return (!isOnGpu && call.text(0) != "Cpu") || call.returns(Poly(isOnGpu ? kAccelerator : kHost));
  }
  const bool isConverted =
      call.function.kind == Function::Kind::Conversion && call.object.type->name == "Ort::MemoryInfo";
  return isConverted && call.returns(Pointer{call.self});
}

/// The objects that describe a value hold a copy of its view, with no memory.
bool describe(Call& call) {
  if (call.is({"IsTensor", "HasValue"})) return true;
  const Value held = call.memory.peek(call.self);
  if (!call.is({"GetTensorTypeAndShapeInfo", "GetTypeInfo", "GetElementType", "GetElementCount", "GetShape"}))
    return false;
  if (!viewIn(held)) return true;
  View view = call.solver.resolve(*viewIn(held));
  if (call.is("GetElementType")) return call.returns(view.typeCode);
  if (call.is("GetElementCount")) return call.returns(call.machine.countOf(view));
  if (call.is("GetShape")) {
    if (!view.shape) return true;
    const Type* size = call.function.result->target;
    const PlaceId sizes = call.memory.createBlock(size, Allocator::Container, {});
    for (const auto [dim, length] : llvm::enumerate(*view.shape))
      call.memory.store(call.memory.objectAt({sizes, static_cast<std::int64_t>(dim) * size->stride()}, size), length);
    call.memory.storeSequence(call.result, {sizes, std::ssize(*view.shape), {}});
    return true;
  }
  view.keeper = PlaceId::None;
  view.borrow.reset();
  return call.returns(view);
}

/// The outputs own their memory, so a pointer into one dies with the vector.
bool run(Call& call) {
  call.machine.blame(Reason::Kind::Model);
  if (const std::optional<std::size_t> binding = call.findOfType("Ort::IoBinding"))
    call.machine.use(call.place(*binding));
  if (const std::optional<std::size_t> inputs = call.find({"input_values"})) {
    const Pointer first = call.pointer(*inputs);
    call.machine.use(call.number(*inputs + 1) == 1 ? call.memory.objectAt(first, call.type(*inputs).target)
                                                   : first.place);
  }
  if (const std::optional<std::size_t> outputs = call.find({"output_values"})) {
    const PlaceId values = call.pointer(*outputs).place;
    call.machine.use(values);
    call.machine.expose(values, true, false);
  }
  if (call.result == PlaceId::None || call.function.result->role != Type::Role::Sequence) return true;
  const Type* value = call.function.result->target;
  const Sequence outputs{call.memory.createBlock(value, Allocator::Container, {}), call.number(call.size() - 1), {}};
  call.memory.storeSequence(call.result, outputs);
  for (std::int64_t index = 0; index < kOutputsFollowed; ++index)
    call.memory.store(call.memory.objectAt({outputs.buffer, index * value->stride()}, value), newOutput(call.machine));
  return true;
}

/// A binding holds each value until it is given another of that name. An input is copied at once if the session runs on
/// another device.
bool bind(Call& call, bool runsOnHost) {
  const Value held = call.value(1);
  const PlaceId slot = call.memory.field(call.self, kSlotPrefix.str() + call.function.name + call.text(0).value_or(""));
  call.memory.store(slot, call.memory.unknown());
  if (!viewIn(held)) return true;
  View view = *viewIn(held);
  if (call.is("BindInput") && !runsOnHost && view.sharing.certainty == Certainty::Certain) {
    view.sharing.certainty = Certainty::OnHost;
    view.sharing.needsHost = true;
  }
  call.memory.store(slot, view);
  return true;
}

/// An OrtValue* points at a place that holds the view.
bool modelCApi(Call& call) {
  Memory& memory = call.memory;
  const auto cell = [&](std::size_t argument, std::int64_t index = 0) {
    const Type* target = call.type(argument).target;
    return memory.objectAt(call.pointer(argument).plus(index * target->stride()), target);
  };
  const auto handOut = [&](PlaceId out, const View& view) {
    const PlaceId value = memory.create({.allocator = Allocator::New});
    memory.store(value, view);
    memory.store(out, Pointer{value});
  };
  if (call.is("CreateTensorWithDataAsOrtValue")) {
    handOut(cell(6), borrow(call, describedBy(call, 3, call.number(5)), 1));
  } else if (call.is("GetTensorMutableData")) {
    const PlaceId value = call.pointer(0).place;
    const Value held = memory.peek(value);
    call.machine.use(value);
    memory.store(cell(1),
                 viewIn(held) ? Value(call.machine.pointerInto(*viewIn(held), value, nullptr)) : memory.unknown());
  } else if (call.is("Run")) {
    for (std::int64_t index = 0; index < std::min(call.number(4).constant().value_or(1), kOutputsFollowed); ++index)
      call.machine.use(memory.pointer(memory.peek(cell(3, index))).place);
    const bool allocates = call.number(6) == 1 && memory.peek(cell(7)) == Value(Pointer{});
    allocates ? handOut(cell(7), newOutput(call.machine)) : call.machine.expose(call.pointer(7).place, true, false);
  } else {
    call.machine.release(call.pointer(0), Allocator::Unknown);
  }
  return true;
}

class OnnxRuntime final : public LibraryModel {
 public:
  bool notice(const Function& function) override {
    makesSession_ |= function.scope == "Ort::Session" && function.kind == Function::Kind::Constructor;
    addsProvider_ |= llvm::StringRef(function.name).contains("AppendExecutionProvider");
    return isUnder(function.scope, "Ort") || function.scope == "OrtApi";
  }

  SiteKind siteOf(const Function& function) const override {
    if (!isUnder(function.scope, "Ort") && (function.scope != "OrtApi" || function.kind != Function::Kind::Free))
      return SiteKind::None;
    const auto is = [&](Names names) { return llvm::is_contained(names, function.name); };
    const bool takesData =
        llvm::is_contained(llvm::map_range(function.parameters, std::mem_fn(&Field::name)), "p_data");
    if ((is({"CreateTensor"}) && takesData) || is({"CreateTensorWithDataAsOrtValue"})) return SiteKind::Wrap;
    if (is({"GetTensorData", "GetTensorMutableData", "GetTensorRawData", "GetTensorMutableRawData", "At"}))
      return SiteKind::RawAccess;
    return is({"Run", "RunAsync"}) ? SiteKind::ModelCall : SiteKind::None;
  }

  std::vector<std::pair<llvm::StringRef, SiteKind>> siteNames() const override {
    return {{"GetTensorData", SiteKind::RawAccess}, {"GetTensorMutableData", SiteKind::RawAccess}};
  }

  bool model(Call& call) override {
    if (call.isIn("OrtApi")) {
      return call.is({"CreateTensorWithDataAsOrtValue", "GetTensorMutableData", "Run", "ReleaseValue"}) &&
             call.function.kind == Function::Kind::Free && modelCApi(call);
    }
    if (!call.isUnder("Ort") || call.function.transfer != Function::Transfer::None) return false;
    if (call.is("CreateTensor") && createTensor(call)) return true;
    if (call.is({"GetTensorData", "GetTensorMutableData", "GetTensorRawData", "GetTensorMutableRawData"})) {
      call.machine.use(call.self);
      return call.returnsData(/*checksType=*/false);
    }
    if (call.is("At") && call.returnsData(/*checksType=*/false)) {
      call.machine.use(call.self);
      call.returned.reset();
      return true;
    }
    if (call.isConstructor() && call.expr && call.expr->type->name == "Ort::Value" && call.size() == 1 &&
        call.type(0).kind == Type::Kind::Pointer) {
      if (!call.pointer(0).isNull()) call.memory.move(call.self, call.pointer(0).place);
      return true;
    }
    if (modelMemoryInfo(call)) return true;
    if (call.is({"BindInput", "BindOutput"})) return bind(call, makesSession_ && !addsProvider_);
    if (call.is("Run")) return run(call);
    if (call.hasSelf() && describe(call)) return true;
    return call.treatAsOpaque(true);
  }

 private:
  bool makesSession_ = false;
  bool addsProvider_ = false;
};

}  // namespace
}  // namespace tensor_tidy::onnxruntime

std::unique_ptr<tensor_tidy::LibraryModel> tensor_tidy::makeOnnxRuntime() {
  return std::make_unique<onnxruntime::OnnxRuntime>();
}
