// torch::jit::Module: where its code comes from, and what a call to it takes and returns.
#include <llvm/Support/Path.h>

#include "checker/libraries/std/standard.h"
#include "checker/libraries/torch/ivalue_types.h"
#include "checker/libraries/torch/torch.h"

namespace tensor_tidy::libtorch {
namespace {

using Kind = script::Type::Kind;
using Node = script::Expression::Kind;

constexpr std::int64_t kNoCode = -1;
constexpr std::int64_t kNoParameters = -1;
constexpr std::int64_t kMaxInputs = 16;

PlaceId codeField(Memory& memory, PlaceId module) { return memory.field(module, "$code"); }
PlaceId weightsField(Memory& memory, PlaceId module) { return memory.field(module, "$weights"); }

/// What the file or stream in the first argument holds after this program has saved a module to it, or None.
PlaceId savedModule(Call& call) {
  if (const std::optional<std::string> path = call.text(0))
    return call.machine.places.root(keyOf("saved", *path), {.storage = Storage::Static});
  return call.type(0).as("std::basic_ios") ? call.memory.field(call.place(0), "$saved") : PlaceId::None;
}

std::int64_t addModel(Unit& unit, std::int64_t base, const std::string& source,
                      llvm::function_ref<ScriptModel()> make) {
  const auto [entry, isNew] = unit.modelIndex.try_emplace({base, source}, std::ssize(unit.models));
  if (isNew) unit.models.push_back(make());
  return entry->second;
}

bool attachArchive(Call& call, Unit& unit, PlaceId module, const std::optional<std::string>& path) {
  const std::optional<std::string> file = unit.files.locate(path, unit.loads <= 1);
  const script::Module* archive = file ? unit.files.read(*file, call.memory.location) : nullptr;
  if (!archive) return false;
  const auto named = [&] { return ScriptModel{"'" + llvm::sys::path::filename(*file).str() + "'", *archive}; };
  call.memory.store(codeField(call.memory, module), Poly(addModel(unit, kNoCode - 1, *file, named)));
  if (const std::optional<Poly> dtype = dtypeNamed(archive->parameterType.value_or("")))
    call.memory.store(weightsField(call.memory, module), *dtype);
  return true;
}

bool load(Call& call, Unit& unit) {
  if (const PlaceId saved = savedModule(call); saved != PlaceId::None && call.memory.find(saved)) {
    call.memory.copy(call.result, saved);
  } else if (!attachArchive(call, unit, call.result, call.text(0))) {
    call.memory.store(codeField(call.memory, call.result), Poly(kNoCode));
  }
  return true;
}

bool define(Call& call, Unit& unit) {
  const PlaceId code = codeField(call.memory, call.self);
  const std::int64_t base = call.memory.number(code).constant().value_or(kNoCode);
  const std::optional<std::string> source = call.text(0);
  if (!source) return true;
  const auto extended = [&] {
    ScriptModel model = base == kNoCode ? ScriptModel{"the model", {}} : unit.models[static_cast<std::size_t>(base)];
    model.module.methods.merge(script::parseSource(*source).methods);
    return model;
  };
  call.memory.store(code, Poly(addModel(unit, base, *source, extended)));
  return true;
}

struct Input {
  script::Type type;
  std::optional<View> tensor;
};

Input inputAt(Call& call, const Unit& unit, PlaceId value) {
  Input input{typeOfIValue(call.machine, unit, value), {}};
  if (input.type.kind == Kind::Tensor) input.tensor = tensorAt(call.machine, tensorOfIValue(call.memory, value));
  return input;
}

/// None when the number of inputs is not known.
std::optional<std::vector<Input>> inputsOf(Call& call, const Unit& unit) {
  std::vector<Input> inputs;
  const Type* ivalue = call.function.result;
  if (call.is("run_method")) {
    for (const Argument& argument : llvm::drop_begin(call.arguments)) {
      const PlaceId value = call.memory.create({.type = ivalue});
      call.runner.construct(value, *ivalue, argument);
      inputs.push_back(inputAt(call, unit, value));
      call.memory.destroy(value, Death::Cause::TemporaryEnd);
    }
    return inputs;
  }
  const std::optional<Span> list = call.machine.elementsOf(call.place(0), &call.type(0));
  const std::optional<std::int64_t> count = list ? call.solver.constant(list->size) : std::nullopt;
  if (!count || *count > kMaxInputs) return {};
  for (std::int64_t index = 0; index < *count; ++index) {
    inputs.push_back(inputAt(call, unit, call.memory.objectAt(list->data.plus(index * ivalue->stride()), ivalue)));
  }
  return inputs;
}

void checkInputs(Call& call, const std::string& model, const script::Method& method, llvm::ArrayRef<Input> inputs) {
  const bool hasKeywords = !call.is("run_method") && call.size() > 1 && call.isWritten(1);
  const auto required = static_cast<std::size_t>(
      llvm::count_if(method.parameters, std::not_fn(std::mem_fn(&script::Parameter::hasDefault))));
  call.machine.emit(ModelArity{model, inputs.size(), hasKeywords ? 0 : required, method.parameters.size()});
  const std::optional<std::int64_t> weights = call.memory.number(weightsField(call.memory, call.self)).constant();
  const bool isCounted = !hasKeywords && inputs.size() >= required && inputs.size() <= method.parameters.size();
  ModelCall whole{isCounted, isCounted};
  for (const auto [position, pair] : llvm::enumerate(llvm::zip(inputs, method.parameters))) {
    const auto& [input, parameter] = pair;
    ModelInput event{model, position, input.tensor};
    if (matches(input.type, parameter.type) == false) {
      event.givenKind = script::spell(input.type);
      event.expectedKind = script::spell(parameter.type);
    }
    const Element expected = weights ? kTensor.elementOf(*weights) : Element::Unknown;
    const Element actual = input.tensor ? elementOf(*input.tensor) : Element::Unknown;
    const bool isWider = isFloating(actual) && tensor_tidy::sizeOf(actual) > tensor_tidy::sizeOf(expected);
    if (parameter.demand == script::DtypeDemand::Same ||
        (parameter.demand == script::DtypeDemand::NotWider && isWider)) {
      event.expected = expected;
    }
    call.machine.emit(event);
    whole.kindsFit &= matches(input.type, parameter.type) == true;
    const bool holdsNoTensor = !input.tensor && input.type.kind != Kind::Unknown && input.type.elements.empty();
    whole.dtypesFit &= holdsNoTensor || (parameter.demand != script::DtypeDemand::None && actual == expected &&
                                         actual != Element::Unknown);
  }
  call.machine.emit(whole);
}

bool run(Call& call, Unit& unit, const std::optional<std::string>& name) {
  Memory& memory = call.memory;
  Machine& machine = call.machine;
  call.useArguments();
  // A module that was loaded elsewhere can still be the one that the user named.
  if (!memory.number(codeField(memory, call.self)).isConstant() && attachArchive(call, unit, call.self, {})) {
    memory.forget(weightsField(memory, call.self));
  }
  const std::int64_t code = memory.number(codeField(memory, call.self)).constant().value_or(kNoCode);
  const ScriptModel* model = code == kNoCode ? nullptr : &unit.models[static_cast<std::size_t>(code)];
  const script::Method* method =
      model && name && model->module.methods.contains(*name) ? &model->module.methods.at(*name) : nullptr;
  const std::optional<std::vector<Input>> inputs = inputsOf(call, unit);
  if (!method) machine.blame(Reason::Kind::Model);
  if (method && inputs)
    checkInputs(call, *name == "forward" ? model->name : "'" + *name + "' of " + model->name, *method, *inputs);

  std::vector<std::optional<View>> tensors;
  for (const Input& input : inputs.value_or(std::vector<Input>())) {
    tensors.push_back(input.tensor);
    if (input.tensor && memory.number(weightsField(memory, call.self)) == kDouble)
      machine.emit(TypeWanted{input.tensor->lineage, false});
  }
  const auto tensorFor = [&](llvm::ArrayRef<std::size_t> path) {
    const script::Expression* value = method ? &method->value : nullptr;
    for (const std::size_t index : path) {
      const bool isListed =
          value && (value->kind == Node::Tuple || value->kind == Node::List) && index < value->operands.size();
      value = isListed ? &value->operands[index] : nullptr;
    }
    if (auto known = value ? evaluateScript(machine, *value, tensors, unit.defaultDtype(machine)) : std::nullopt)
      return *known;
    View result = unknownTensor(machine);
    if (!tensors.empty() && tensors[0]) result.device = tensors[0]->device;
    return copyOf(machine, result);
  };
  fillIValue(call, unit, call.result, method ? method->result : script::Type{}, tensorFor);
  markAsModelResult(memory, call.result);
  return true;
}

void addWeights(Call& call) {
  const PlaceId weights = weightsField(call.memory, call.self);
  const Poly old = call.memory.number(weights);
  const Poly added = tensorAt(call.machine, call.place(1)).typeCode;
  call.memory.store(weights, old == kNoParameters || old == added ? added : call.solver.fresh());
}

/// Keeps the argument as the attribute named by the first one. A name that is not known may be any attribute's.
void setAttribute(Call& call, const Unit& unit, std::size_t index) {
  const PlaceId attributes = call.memory.field(call.self, "$attributes");
  const std::optional<std::string> name = call.text(0);
  if (!name) call.memory.forget(attributes);
  const PlaceId attribute = call.memory.field(attributes, "$" + name.value_or(""));
  call.memory.forget(attribute);
  if (unit.ivalue) {
    call.runner.construct(attribute, *unit.ivalue, call.arguments[index]);
  } else {
    call.passTo(attribute, index);
  }
}

bool constructNamed(Call& call) {
  call.memory.store(codeField(call.memory, call.self), Poly(kNoCode));
  call.memory.store(weightsField(call.memory, call.self), Poly(kNoParameters));
  return true;
}

bool runNamed(Call& call, Unit& unit) { return run(call, unit, call.text(0)); }
bool runForward(Call& call, Unit& unit) { return run(call, unit, "forward"); }

bool runMethod(Call& call, Unit& unit) {
  const Value method = call.memory.peek(call.memory.field(call.self, "$method"));
  const auto* name = std::get_if<Sequence>(&method);
  return call.result != PlaceId::None && run(call, unit, name ? call.memory[name->buffer].text : std::nullopt);
}

/// A method is a copy of its module, with a name.
bool returnMethod(Call& call) {
  const PlaceId method =
      call.is("find_method") ? *standard::optionalValue(call.memory, call.result, *call.function.result) : call.result;
  call.memory.copy(method, call.self);
  call.passTo(call.memory.field(method, "$method"), 0);
  return true;
}

bool saveModule(Call& call) {
  if (savedModule(call) != PlaceId::None) call.memory.copy(savedModule(call), call.self);
  return true;
}

bool registerWeights(Call& call, const Unit& unit) {
  addWeights(call);
  setAttribute(call, unit, 1);
  return true;
}

bool registerAttribute(Call& call, const Unit& unit) {
  setAttribute(call, unit, 2);
  return true;
}

bool changeAttribute(Call& call, const Unit& unit) {
  call.memory.forget(weightsField(call.memory, call.self));
  setAttribute(call, unit, 1);
  return true;
}

bool returnAttribute(Call& call, Unit& unit) {
  if (!call.text(0) || !unit.ivalue) return false;
  Memory& memory = call.memory;
  // The tensor may be converted, or changed in place, by whatever else holds the module.
  memory.forget(weightsField(memory, call.self));
  const script::Type type =
      typeOfIValue(call.machine, unit, memory.field(memory.field(call.self, "$attributes"), "$" + *call.text(0)));
  fillIValue(call, unit, call.result, type, [&](auto) { return unknownTensor(call.machine); });
  return true;
}

bool convertWeights(Call& call, const Unit& unit) {
  if (const std::optional<Poly> dtype = operandsOf(call, unit).dtype)
    call.memory.store(weightsField(call.memory, call.self), *dtype);
  return true;
}

/// Anything else may hand out the weights, or replace them.
bool exposeWeights(Call& call) {
  if (!call.hasSelf()) return false;
  call.memory.forget(weightsField(call.memory, call.self));
  call.useArguments();
  if (call.is("run") && call.size() > 0) call.machine.expose(call.place(0), true, false);
  return true;
}

}  // namespace

Rows scriptRows() {
  constexpr llvm::StringLiteral kModules = "torch::jit::Module torch::jit::Object torch::jit::Method";
  constexpr SiteKind kCall = SiteKind::ModelCall;
  return {
      {"torch::jit", "load", "any, ...", withUnit<load>},
      {"torch::jit", "freeze optimize_for_inference", "object, ...",
       [](Call& call) { return call.returnsObject(call.place(0)); }},
      {kModules, "(constructor)", "c10::QualifiedName", constructNamed},
      {kModules, "(constructor) eval train", "..."},
      {kModules, "define", "any, ...", withUnit<define>},
      {kModules, "run_method", "any, ...", withUnit<runNamed>, kCall},
      {"torch::jit::Module", "forward operator()", "object, ...", withUnit<runForward>, kCall},
      {"torch::jit::Method", "operator()", "object, ...", withUnit<runMethod>, kCall},
      {kModules, "get_method find_method", "any", returnMethod},
      {kModules, "clone copy deepcopy", "...", [](Call& call) { return call.returnsObject(call.self); }},
      {kModules, "save", "any, ...", saveModule},
      {kModules, "register_parameter register_buffer", "any, any, ...", withUnit<registerWeights>},
      {kModules, "register_attribute", "any, any, any, ...", withUnit<registerAttribute>},
      {kModules, "setattr", "any, any", withUnit<changeAttribute>},
      {kModules, "attr", "any", withUnit<returnAttribute>},
      {kModules, "to", "...", withUnit<convertWeights>},
      {kModules, "...", "...", exposeWeights},
  };
}

}  // namespace tensor_tidy::libtorch
