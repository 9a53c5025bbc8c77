// The parts of LibTorch's model.
#pragma once

#include "checker/libraries/descriptor.h"
#include "checker/libraries/torch/model_files.h"
#include "checker/libraries/torch/tensor.h"

namespace tensor_tidy::libtorch {

/// A TorchScript module's signatures, and what to call it in a message.
struct ScriptModel {
  std::string name;
  script::Module module;
};

/// What the model knows about the unit as a whole. Objects refer to entries of the lists by index.
struct Unit final : LibraryUnit {
  explicit Unit(ModelFiles& files) : files(files) {}
  bool notice(const Function& function) override;

  ModelFiles& files;
  bool changesDefaultDtype = false;
  bool replacesWeights = false;
  unsigned loads = 0;
  const Type* ivalue = nullptr;
  std::deque<ScriptModel> models = {};
  std::deque<script::Type> types = {};
  std::map<std::pair<std::int64_t, std::string>, std::int64_t> modelIndex = {};

  Poly defaultDtype(Machine& machine) const;
};

constexpr llvm::StringLiteral kNamespaces = "at::... c10::... torch::... caffe2::...";
constexpr llvm::StringLiteral kTensorClasses = "at::Tensor at::TensorBase";

template <auto Model>
constexpr Handler withUnit = withUnitOf<Unit, Model>;

/// Makes a handler of a function that also takes the tensor which the method is called on.
template <bool (*Model)(Call&, const View&)>
bool onTensor(Call& call) {
  if (!call.hasSelf()) return false;
  if (call.memory.deathOf(call.self)) call.machine.emit(ObjectUse{call.self});
  return Model(call, tensorAt(call.machine, call.self));
}

Rows argumentRows();
Rows autogradRows();
Rows blobRows();
Rows ivalueRows();
Rows layerRows();
Rows moduleRows();
Rows operatorRows();
Rows queryRows();
Rows scriptRows();

// arguments.cpp
/// Adds the argument, whatever its kind.
void addOperand(Call& call, Operands& operands, PlaceId argument, const Type& type);
Operands operandsOf(Call& call, const Unit& unit);
void readOptions(Memory& memory, PlaceId options, Operands& operands);
void writeOptions(Memory& memory, PlaceId options, const Operands& operands);
std::optional<std::vector<Index>> indicesIn(Call& call, std::size_t argument);

/// Says what the result of an operator on these inputs keeps for its gradient.
void recordGraph(Machine& machine, View& result, llvm::StringRef name, llvm::ArrayRef<View> inputs);

// misuses.cpp
void checkOperands(Call& call, llvm::StringRef name, const Operands& operands);
/// The operator takes class labels or positions, and refuses any other type.
void checkLabels(Call& call, llvm::StringRef name, const View& labels, bool takesInt32 = false);
void checkInvertedMask(Machine& machine, const View& mask);
/// Whether the call is a statement that only looks as if it changed the tensor.
bool looksInPlace(Call& call, llvm::StringRef name, const Operands& operands, const View& result);
/// Tells the checks if the call is a whole statement, on a first operand that has a name.
void checkDiscarded(Call& call);

View applyOperator(Call& call, llvm::StringRef name, const Operands& operands);
/// For operators that return a tuple or a list of tensors.
bool returnSeveral(Call& call, llvm::StringRef name, const Operands& operands);

/// None when the value is no tensor, or is not worked out.
std::optional<View> evaluateScript(Machine& machine, const script::Expression& value,
                                   llvm::ArrayRef<std::optional<View>> inputs, const Poly& defaultDtype);

// ivalue.cpp
script::Type typeOfIValue(Machine& machine, const Unit& unit, PlaceId value);
PlaceId tensorOfIValue(Memory& memory, PlaceId value);
/// Makes the IValue one of that type. `tensorFor` supplies each tensor in it, by its path through the tuples.
void fillIValue(Call& call, Unit& unit, PlaceId value, const script::Type& type,
                llvm::function_ref<View(llvm::ArrayRef<std::size_t>)> tensorFor, std::vector<std::size_t> path = {});
void markAsModelResult(Memory& memory, PlaceId value);

}  // namespace tensor_tidy::libtorch
