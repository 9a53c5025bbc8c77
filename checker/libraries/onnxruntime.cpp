// ONNX Runtime's C++ API, and the part of its C API that lends and hands out memory.
#include "checker/analysis/geometry.h"
#include "checker/libraries/libraries.h"
#include "checker/libraries/ports.h"
#include "checker/libraries/views.h"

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

struct Unit final : LibraryUnit {
  bool notice(const Function& function) override {
    makesSession |= function.scope == "Ort::Session" && function.kind == Function::Kind::Constructor;
    addsProvider |= llvm::StringRef(function.name).contains("AppendExecutionProvider");
    return false;
  }
  bool makesSession = false;
  bool addsProvider = false;
};

Poly codeOf(const Type& type) {
  return (llvm::find(kElements, type.element) - kElements.begin()) % std::ssize(kElements);
}

/// A value has no strides: its elements always lie in order.
View valueAt(Machine& machine, PlaceId place) {
  View view = viewAt(machine, kValue, place);
  view.stridesAreAssumed = false;
  return view;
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
  return wrapMemory(call.machine, {.memory = call.pointer(1), .view = view, .statedBytes = call.number(2) * unit},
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
bool constructMemoryInfo(Call& call) {
  // The other memory types of a GPU's allocator are on the host.
  const bool isOnGpu = call.text(0) == "Cuda" && call.number(3) == kDefaultMemoryType;
  return (!isOnGpu && call.text(0) != "Cpu") || call.returns(Poly(isOnGpu ? kAccelerator : kHost));
}

/// A value takes over an OrtValue, or is null.
bool adopt(Call& call) {
  if ((call.expr ? call.expr->type : call.function.owner)->name != "Ort::Value") return false;
  if (call.pointer(0).isNull()) return call.returns(Pointer{});
  call.memory.move(call.self, call.pointer(0).place);
  return true;
}

bool returnElements(Call& call) {
  call.machine.use(call.self);
  return returnData(call, valueAt(call.machine, call.self), /*throwsOnOtherType=*/false);
}

bool returnElement(Call& call) {
  returnElements(call);
  // Where the element lies is not worked out.
  call.returned = std::get<Pointer>(*call.returned).plus(unknownAdvance(call.machine));
  return true;
}

/// The objects that describe a value hold a copy of its view, with no memory.
bool returnInfo(Call& call) {
  View view = valueAt(call.machine, call.self);
  view.keeper = PlaceId::None;
  view.borrow.reset();
  return call.returns(view);
}

bool returnShape(Call& call) {
  const View view = valueAt(call.machine, call.self);
  const Type* size = call.function.result->target;
  if (!view.shape || call.function.result->role != Type::Role::Sequence) return true;
  const PlaceId sizes = call.memory.createBlock(size, Allocator::Container, {});
  for (const auto [dim, length] : llvm::enumerate(*view.shape))
    call.memory.store(call.memory.objectAt({sizes, static_cast<std::int64_t>(dim) * size->stride()}, size), length);
  call.memory.storeSequence(call.result, {sizes, std::ssize(*view.shape), {}});
  return true;
}

/// A run fills the values that it is given, and makes a new one for each that is null.
void fillOutputs(Call& call, std::size_t argument) {
  const Pointer first = call.pointer(argument);
  const Type* value = call.type(argument).target;
  std::vector<PlaceId> nulls;
  const std::int64_t count = call.is("Run") ? call.number(argument + 1).constant().value_or(0) : 0;
  for (std::int64_t index = 0; index < std::min(count, kOutputsFollowed); ++index) {
    const PlaceId slot = call.memory.objectAt(first.plus(index * value->stride()), value);
    if (call.memory.peek(slot) == Value(Pointer{})) nulls.push_back(slot);
  }
  call.machine.use(first.place);
  call.machine.expose(first.place, true, false);
  for (const PlaceId slot : nulls) call.memory.store(slot, newOutput(call.machine));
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
  if (const std::optional<std::size_t> outputs = call.find({"output_values"})) fillOutputs(call, *outputs);
  if (call.is("RunAsync")) return call.treatAsOpaque(true);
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
bool bind(Call& call, const Unit& unit) {
  const bool runsOnHost = unit.makesSession && !unit.addsProvider;
  const Value held = call.value(1);
  const Port port = portGiven(call, 0, call.is("BindInput") ? Port::Direction::Input : Port::Direction::Output);
  const PlaceId slot = claimSlot(call.memory, call.self, port);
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

PlaceId cellOf(Call& call, std::size_t argument, std::int64_t index = 0) {
  const Type* target = call.type(argument).target;
  return call.memory.objectAt(call.pointer(argument).plus(index * target->stride()), target);
}

/// An OrtValue* points at a place that holds the view.
bool handOut(Memory& memory, PlaceId out, const View& view) {
  const PlaceId value = memory.create({.allocator = Allocator::New});
  memory.store(value, view);
  memory.store(out, Pointer{value});
  return true;
}

bool createInC(Call& call) {
  return handOut(call.memory, cellOf(call, 6), borrow(call, describedBy(call, 3, call.number(5)), 1));
}

bool getDataInC(Call& call) {
  const PlaceId value = call.pointer(0).place;
  call.machine.use(value);
  call.memory.store(cellOf(call, 1), lendMemory(call.machine, valueAt(call.machine, value), value, nullptr));
  return true;
}

bool runInC(Call& call) {
  Memory& memory = call.memory;
  for (std::int64_t index = 0; index < std::min(call.number(4).constant().value_or(1), kOutputsFollowed); ++index)
    call.machine.use(memory.pointer(memory.peek(cellOf(call, 3, index))).place);
  if (call.number(6) == 1 && memory.peek(cellOf(call, 7)) == Value(Pointer{}))
    return handOut(memory, cellOf(call, 7), newOutput(call.machine));
  call.machine.expose(call.pointer(7).place, true, false);
  return true;
}

Rows rows() {
  using enum SiteKind;
  constexpr llvm::StringLiteral kOrt = "Ort::...";
  return {
      {kOrt, "CreateTensor", "any, pointer, integer, pointer, integer, ...", createTensor, Wrap},
      {kOrt, "CreateTensor", "any, pointer, integer, ...", createTensor},
      {kOrt, "(constructor)", "pointer", adopt},
      {kOrt, "GetTensorData GetTensorMutableData", "", returnElements, RawAccess, true},
      {kOrt, "GetTensorRawData GetTensorMutableRawData", "", returnElements, RawAccess},
      {kOrt, "At", "any", returnElement, RawAccess},
      {kOrt, "IsTensor HasValue", ""},
      {kOrt, "GetTensorTypeAndShapeInfo GetTypeInfo", "", returnInfo},
      {kOrt, "GetShape", "", returnShape},
      {kOrt, "GetElementType", "", [](Call& call) { return call.returns(valueAt(call.machine, call.self).typeCode); }},
      {kOrt, "GetElementCount", "",
       [](Call& call) { return call.returns(call.machine.countOf(valueAt(call.machine, call.self))); }},
      {kOrt, "BindInput BindOutput", "pointer, any", withUnitOf<Unit, bind>},
      {kOrt, "Run RunAsync", "any, any, ...", run, ModelCall},
      {kOrt, "...", "...", [](Call& call) { return call.treatAsOpaque(true); }},
      {"Ort::MemoryInfo", "CreateCpu", "...", [](Call& call) { return call.returns(Poly(kHost)); }},
      {"Ort::MemoryInfo", "(constructor)", "pointer, integer, integer, integer", constructMemoryInfo},
      {"Ort::MemoryInfo", "(conversion)", "", [](Call& call) { return call.returns(Pointer{call.self}); }},
      {"OrtApi", "CreateTensorWithDataAsOrtValue", "pointer, pointer, integer, pointer, integer, integer, pointer",
       createInC, Wrap},
      {"OrtApi", "GetTensorMutableData", "pointer, pointer", getDataInC, RawAccess},
      {"OrtApi", "Run", "pointer, pointer, pointer, pointer, integer, pointer, integer, pointer", runInC, ModelCall},
      {"OrtApi", "ReleaseValue", "pointer", Effect{Effect::Kind::Frees, 0}},
  };
}

}  // namespace
}  // namespace tensor_tidy::onnxruntime

tensor_tidy::LibraryDescriptor tensor_tidy::describeOnnxRuntime() {
  return {
      .name = "ONNX Runtime",
      .scopes = "Ort::... OrtApi",
      .headers = {.main = "onnxruntime_cxx_api.h",
                  .trees = {{"onnxruntime", "core/session/onnxruntime_c_api.h"},
                            {"onnxruntime", "onnxruntime_c_api.h"}},
                  .loosePrefix = "onnxruntime_",
                  .looseMarker = "onnxruntime_c_api.h",
                  .includes = "onnxruntime/",
                  .switchWords = "Ort",
                  .mentions = "onnxruntime Ort::"},
      .installation = {.includeFolders = "include{,/onnxruntime,/onnxruntime/core/session}",
                       .variables = "onnxruntime_DIR",
                       .unpackedAs = "onnxruntime* onnxruntime*/*"},
      .classes = {{.names = "Ort::Float16_t", .element = Element::Float16},
                  {.names = "Ort::BFloat16_t", .element = Element::BFloat16}},
      .rows = onnxruntime::rows(),
      .makeUnit = [](ModelFiles&) -> std::unique_ptr<LibraryUnit> { return std::make_unique<onnxruntime::Unit>(); }};
}
