#include "checker/libraries/torch/torch.h"

#include "checker/libraries/libraries.h"

namespace tensor_tidy::libtorch {
namespace {

constexpr std::int64_t kFatalSeverity = 3;

bool isInLibTorch(llvm::StringRef scope) {
  return llvm::any_of(wordsOf(kNamespaces), [&](llvm::StringRef space) { return coversScope(space, scope); });
}

PlaceId defaultDtypePlace(Machine& machine) {
  return machine.places.root(keyOf("default dtype"), {.storage = Storage::Static});
}

/// Without glog, nothing in the declarations says that LOG(FATAL) ends the program.
bool startMessage(Call& call) {
  call.machine.state.hasEnded |= call.numberOr({"severity"}, 0) == kFatalSeverity;
  return false;
}

bool loadTensor(Call& call) {
  call.machine.expose(call.place(0), true, false);
  return true;
}

bool setDefaultDtype(Call& call) {
  call.memory.store(defaultDtypePlace(call.machine), call.number(0));
  return true;
}

bool constructExample(Call& call) {
  for (const auto [index, field] : llvm::enumerate(call.function.owner->fields)) {
    if (index < call.size()) call.passTo(call.memory.field(call.self, field.name, field.type), index);
  }
  return true;
}

/// LibTorch's containers and smart pointers are left to the standard library's rows.
bool callUnknown(Call& call) {
  const Type* owner =
      call.object.type && call.object.type->role == Type::Role::Sequence ? call.object.type : call.function.owner;
  const bool isStandardShape = owner && (owner->role != Type::Role::Plain || owner->name == "c10::optional");
  return !isStandardShape && call.treatAsOpaque(call.hasSelf() || call.isUnder("torch::data"));
}

Rows otherRows() {
  return {
      {"c10::MessageLogger", "(constructor)", "...", startMessage},
      {"torch", "load", "at::TensorBase, ...", loadTensor},
      {"c10", "set_default_dtype", "any", setDefaultDtype},
      {"torch::data::Example", "(constructor)", "...", constructExample},
      {kNamespaces, "...", "...", callUnknown},
  };
}

}  // namespace

bool Unit::notice(const Function& function) {
  // A virtual call may lead to code that makes a tensor.
  if (!isInLibTorch(function.scope)) return isTensor(*function.result);
  changesDefaultDtype |= function.name == "set_default_dtype";
  if (function.scope == "c10::IValue" && function.owner) ivalue = function.owner;
  replacesWeights |= function.name == "set_data";
  loads += function.scope == "torch::jit" && function.name == "load";
  return true;
}

Poly Unit::defaultDtype(Machine& machine) const {
  return changesDefaultDtype ? machine.memory.number(defaultDtypePlace(machine), kNonNegative) : kFloat;
}

}  // namespace tensor_tidy::libtorch

tensor_tidy::LibraryDescriptor tensor_tidy::describeLibTorch() {
  using namespace libtorch;
  return {
      .name = "LibTorch",
      .scopes = kNamespaces,
      .headers = {.main = "ATen/ATen.h",
                  .trees = {{"torch", "csrc/api/include/torch/torch.h"},
                            {"ATen", "ATen.h"},
                            {"c10", "macros/Macros.h"},
                            {"caffe2", "serialize/inline_container.h"}},
                  .includes = "torch/ aten/ c10/",
                  .umbrellas = "torch/torch.h torch/extension.h torch/all.h torch/script.h ATen/ATen.h torch/types.h",
                  .areSlow = true,
                  .switchWords = "torch",
                  .mentions = "torch Torch ATen c10 Tensor from_blob at::",
                  .sourceFolders = "aten/src/ATen"},
      .installation = {.includeFolders = "{include,.,lib/python3*/{site,dist}-packages/torch/include,torch/include}",
                       .secondFolder = "torch/csrc/api/include",
                       .variables = "Torch_DIR LIBTORCH",
                       .unpackedAs = "libtorch"},
      .classes = {{"c10::ArrayRef c10::HeaderOnlyArrayRef c10::OptionalArrayRef c10::IListRef", Type::Role::Span,
                   /*holdsConst=*/true},
                  {"c10::SmallVector", Type::Role::Sequence},
                  {"c10::intrusive_ptr torch::nn::ModuleHolder", Type::Role::SharedOwner},
                  {.names = "c10::Half", .element = Element::Float16},
                  {.names = "c10::BFloat16", .element = Element::BFloat16},
                  {.names = "c10::Device c10::DeviceType", .isSetting = true}},
      .commentedScopes = "at at::Tensor",
      .rows = joined({argumentRows(), autogradRows(), blobRows(), ivalueRows(), layerRows(), moduleRows(),
                      operatorRows(), queryRows(), scriptRows(), otherRows()}),
      .makeUnit = [](ModelFiles& files) -> std::unique_ptr<LibraryUnit> { return std::make_unique<Unit>(files); }};
}
