#include "checker/libraries/torch/torch.h"

#include "checker/libraries/libraries.h"

namespace tensor_tidy::libtorch {
namespace {

constexpr std::int64_t kFatalSeverity = 3;

bool isInLibTorch(llvm::StringRef scope) {
  return llvm::any_of(Names{"at", "c10", "torch", "caffe2"},
                      [&](llvm::StringRef space) { return isUnder(scope, space); });
}

PlaceId defaultDtypePlace(Machine& machine) {
  return machine.places.root(keyOf("default dtype"), {.storage = Storage::Static});
}

class LibTorch final : public LibraryModel {
 public:
  explicit LibTorch(ModelFiles& files) : unit_{files} {}

  void classify(Type& type) const override {
    const auto isOneOf = [&](Names names) { return llvm::is_contained(names, type.name); };
    type.isSetting |= isOneOf({"c10::Device", "c10::DeviceType"});
    if (type.arguments.empty()) return;
    if (isOneOf({"c10::ArrayRef", "c10::HeaderOnlyArrayRef", "c10::OptionalArrayRef", "c10::IListRef"})) {
      std::tie(type.role, type.target, type.targetIsConst) = std::tuple(Type::Role::Span, type.arguments[0], true);
    } else if (isOneOf({"c10::SmallVector"})) {
      std::tie(type.role, type.target) = std::pair(Type::Role::Sequence, type.arguments[0]);
    } else if (isOneOf({"c10::intrusive_ptr", "torch::nn::ModuleHolder"})) {
      std::tie(type.role, type.target) = std::pair(Type::Role::SharedOwner, type.arguments[0]);
    }
  }

  bool readsCommentOf(const Function& function) const override {
    return function.scope == "at" || function.scope == "at::Tensor";
  }

  bool notice(const Function& function) override {
    // A virtual call may lead to code that makes a tensor.
    if (!isInLibTorch(function.scope)) return isTensor(*function.result);
    unit_.changesDefaultDtype |= function.name == "set_default_dtype";
    if (function.scope == "c10::IValue" && function.owner) unit_.ivalue = function.owner;
    unit_.replacesWeights |= function.name == "set_data";
    unit_.loads += function.scope == "torch::jit" && function.name == "load";
    return true;
  }

  SiteKind siteOf(const Function& function) const override {
    const auto is = [&](Names scopes, Names names) {
      return isOneOf(function.scope, scopes) && isOneOf(function.name, names);
    };
    if (is({"at", "torch"}, {"from_blob"}) || is({"at::TensorMaker"}, {"make_tensor"})) return SiteKind::Wrap;
    if (is({"torch::jit::Module", "torch::jit::Object", "torch::jit::Method"}, {"forward", "operator()", "run_method"}))
      return SiteKind::ModelCall;
    const bool isTensorMethod = isOneOf(function.scope, {"at::Tensor", "at::TensorBase"});
    if (isTensorMethod && handsOutData(function)) return SiteKind::RawAccess;
    return isConversion(function) ? SiteKind::Conversion : SiteKind::None;
  }

  std::vector<std::pair<llvm::StringRef, SiteKind>> siteNames() const override {
    std::vector<std::pair<llvm::StringRef, SiteKind>> names{{"from_blob", SiteKind::Wrap}};
    for (const char* name :
         {"data_ptr", "const_data_ptr", "mutable_data_ptr", "accessor", "packed_accessor32", "packed_accessor64"})
      names.emplace_back(name, SiteKind::RawAccess);
    for (const char* name : {"toTensor", "toTuple", "toTensorList", "toTensorVector", "toGenericDict"})
      names.emplace_back(name, SiteKind::Conversion);
    return names;
  }

  bool model(Call& call) override {
    // The dispatch macros switch on the result of this function, which is outside LibTorch's namespaces.
    const bool isDispatch = call.isIn("detail") && call.is("scalar_type");
    if (!isInLibTorch(call.function.scope) && !isDispatch) return checkIValueIndex(call);
    const bool isAssignedThrough = call.function.isForRvalues && call.object.type && isTensor(*call.object.type);
    if (call.hasSelf() && call.is("operator=")) forgetLayerAround(call.memory, call.self);
    if (call.function.transfer != Function::Transfer::None && !isAssignedThrough) return false;
    if (call.function.kind == Function::Kind::Field) return modelNnModule(call, unit_);
    // Without glog, nothing in the declarations says that LOG(FATAL) ends the program.
    if (call.isIn("c10::MessageLogger") && call.isConstructor() && call.numberOr({"severity"}, 0) == kFatalSeverity)
      call.machine.state.hasEnded = true;
    if (call.isIn("torch") && call.is("load") && isTensor(call.type(0))) {
      call.machine.expose(call.place(0), true, false);
      return true;
    }
    if (call.is("set_default_dtype")) {
      call.memory.store(defaultDtypePlace(call.machine), call.number(0));
      return true;
    }
    if (call.isIn("torch::data::Example") && call.isConstructor()) {
      for (const auto [index, field] : llvm::enumerate(call.function.owner->fields)) {
        if (index < call.size()) call.passTo(call.memory.field(call.self, field.name, field.type), index);
      }
      return true;
    }
    if (modelArgumentType(call, unit_) || modelGradientGuard(call) || modelBlob(call, unit_) ||
        modelIValue(call, unit_) || modelScriptModule(call, unit_) || modelNnModule(call, unit_) ||
        modelTensorCall(call, unit_)) {
      return true;
    }
    const Type* owner =
        call.object.type && call.object.type->role == Type::Role::Sequence ? call.object.type : call.function.owner;
    const bool isStandardShape = owner && (owner->role != Type::Role::Plain || owner->name == "c10::optional");
    return !isStandardShape && call.treatAsOpaque(call.hasSelf() || call.isUnder("torch::data"));
  }

 private:
  Unit unit_;
};

}  // namespace

Poly Unit::defaultDtype(Machine& machine) const {
  return changesDefaultDtype ? machine.memory.number(defaultDtypePlace(machine), kNonNegative) : kFloat;
}

}  // namespace tensor_tidy::libtorch

std::unique_ptr<tensor_tidy::LibraryModel> tensor_tidy::makeLibTorch(ModelFiles& models) {
  return std::make_unique<libtorch::LibTorch>(models);
}
