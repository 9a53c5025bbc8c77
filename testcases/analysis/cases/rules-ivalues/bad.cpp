// IValues that are read as another kind than they hold, or after they are gone.
// run: never
#include <torch/script.h>

#include <sstream>
#include <string>
#include <tuple>
#include <vector>
using c10::IValue;
using torch::Tensor;

void sink(const Tensor&);

void scalarsReadAsOtherKinds() {
  IValue(true).toInt();                 // error: tensor-ivalue-mismatch
  IValue(1.5).toInt();                  // error: tensor-ivalue-mismatch
  IValue(1).toBool();                   // error: tensor-ivalue-mismatch
  IValue("text").toTensor();            // error: tensor-ivalue-mismatch
  IValue(std::string("text")).toInt();  // error: tensor-ivalue-mismatch
}

void emptyValueReadAsTensor() {
  const IValue value;
  sink(value.toTensor());  // error: tensor-ivalue-mismatch
}

void listsReadWithOtherItems() {
  IValue(std::vector<int64_t>{1, 2}).toDoubleVector();      // error: tensor-ivalue-mismatch
  IValue(c10::List<double>({1.5})).toTensorList();          // error: tensor-ivalue-mismatch
  IValue(std::vector<Tensor>{torch::ones({1})}).toTuple();  // error: tensor-ivalue-mismatch
}

void dictionaryReadAsList() {
  const IValue value = c10::Dict<std::string, Tensor>();
  value.toList();  // error: tensor-ivalue-mismatch
}

void templateAsksForDouble() {
  IValue(1).to<double>();  // error: tensor-ivalue-mismatch
}

void standardTupleItemReadAsTensor() {
  const IValue value = std::make_tuple(torch::ones({1}), 0.5);
  value.toTupleRef().elements()[1].toTensor();  // error: tensor-ivalue-mismatch
}

void createdTupleItemReadAsTensor() {
  const IValue value = c10::ivalue::Tuple::create(torch::ones({1}), 3);
  value.toTuple()->elements()[1].toTensor();  // error: tensor-ivalue-mismatch
}

void tupleFromVectorIndexedPastItsEnd() {
  const auto tuple = c10::ivalue::Tuple::create(std::vector<IValue>{1, 2});
  tuple->elements().at(2).toInt();  // error: tensor-ivalue-mismatch
}

void vectorOfValuesIndexedPastItsEnd() {
  const std::vector<IValue> values{1, 2};
  values.at(2).toInt();  // error: tensor-ivalue-mismatch
}

void kindTestContradicted(const IValue& value) {
  if (value.isTuple()) value.toTensor();  // error: tensor-ivalue-mismatch
}

void tagNameContradicted() {
  const IValue value = std::make_tuple(1, 2);
  if (value.tagKind() == "Tuple") sink(value.toTensor());  // error: tensor-ivalue-mismatch
}

torch::jit::Module scripted(const std::string& source) {
  torch::jit::Module module("module");
  module.define(source);
  return module;
}

void dictionaryItemReadAsTensor() {
  auto module = scripted("def forward(self, x) -> Dict[str, List[Tensor]]:\n  return {'boxes': [x]}\n");
  module.forward({torch::ones({1})}).toGenericDict().at("boxes").toTensor();  // error: tensor-ivalue-mismatch
}

void optionalTensorReadAsTuple() {
  auto module = scripted("def forward(self, x) -> Optional[Tensor]:\n  return x\n");
  const IValue result = module.forward({torch::ones({1})});
  if (!result.isNone()) result.toTuple();  // error: tensor-ivalue-mismatch
}

void numberReadAsTensor() {
  auto module = scripted("def forward(self, x):\n  return x.item()\n");
  module.forward({torch::ones({1})}).toTensor();  // error: tensor-ivalue-mismatch
}

void listItemsOfTemporaryResult() {
  auto module = scripted("def forward(self, x):\n  return [x, x]\n");
  const auto items = module.forward({torch::ones({1})}).toListRef();
  const std::vector<IValue> copies = items.vec();  // error: tensor-dangling-shape
}

IValue tupleOfViewReturned() {
  std::vector<float> values(4);
  return c10::ivalue::Tuple::create(torch::from_blob(values.data(), {4}), 1);  // error: tensor-dangling-buffer
}

IValue listOfViewsReturned() {
  std::vector<float> values(4);
  const std::vector<Tensor> tensors{torch::from_blob(values.data(), {4})};
  return tensors;  // error: tensor-dangling-buffer
}

torch::jit::Module defined(const std::string& source) {
  torch::jit::Module model("model");
  model.define(source);
  return model;
}

torch::jit::Module returnsPair() { return defined("def forward(self, x):\n  return x, x\n"); }

Tensor neitherAttemptFits() {
  const IValue result = returnsPair().forward({torch::ones({1})});
  try {
    return result.toTensor();
  } catch (const c10::Error&) {
    return result.toTensorVector()[0];  // error: tensor-ivalue-mismatch
  }
}

Tensor nothingTriedAfterHandler() {
  const IValue result = returnsPair().forward({torch::ones({1})});
  try {
    return result.toTensor();  // error: tensor-ivalue-mismatch
  } catch (const c10::Error&) {
    sink(torch::zeros({1}));
  }
  return Tensor();
}

Tensor nothingTriedOnSecondCall(torch::jit::Module& model) {
  try {
    return model.forward({}).toTensor();  // warning: tensor-unchecked-ivalue
  } catch (const c10::Error&) {
    return Tensor();
  }
}

void tensorReadAsScalar() {
  IValue(torch::ones({1})).toScalar();  // error: tensor-ivalue-mismatch
}

void scalarTestIgnored() {
  const IValue value(1);
  if (value.isScalar()) sink(value.toTensor());  // error: tensor-ivalue-mismatch
}

void itemOfListOfPairsReadAsTensor() {
  auto model = defined("def forward(self, x):\n  return [(x, x)]\n");
  const IValue item = model.forward({torch::ones({1})}).toList()[0];
  item.toTensor();  // error: tensor-ivalue-mismatch
}

void floatParameterGivenInteger() {
  auto model = defined("def forward(self, x, gain: float):\n  return x * gain\n");
  model.forward({torch::ones({1}), 2});  // error: tensor-model-input
}

void integerParameterGivenFloat() {
  auto model = defined("def forward(self, x, times: int):\n  return x * times\n");
  model.forward({torch::ones({1}), 2.0});  // error: tensor-model-input
}

void boolParameterGivenInteger() {
  auto model = defined("def forward(self, x, flag: bool):\n  return x\n");
  model.forward({torch::ones({1}), 1});  // error: tensor-model-input
}

void listOfTensorsGivenIntegers() {
  auto model = defined("def forward(self, x: List[Tensor]):\n  return x[0]\n");
  model.forward({std::vector<int64_t>{1}});  // error: tensor-model-input
}

void pairParameterGivenThreeTensors() {
  auto model = defined("def forward(self, x: Tuple[Tensor, Tensor]):\n  return x[0]\n");
  const Tensor one = torch::ones({1});
  model.forward({std::make_tuple(one, one, one)});  // error: tensor-model-input
}

void foundMethodsPairReadAsTensor() {
  const auto model = returnsPair();
  const auto method = model.find_method("forward");
  if (method) (*method)({torch::ones({1})}).toTensor();  // error: tensor-ivalue-mismatch
}

void frozenModulesPairReadAsTensor() {
  auto model = returnsPair();
  model.register_attribute("training", c10::BoolType::get(), false);
  torch::jit::freeze(model).forward({torch::ones({1})}).toTensor();  // error: tensor-ivalue-mismatch
}

void streamedModulesPairReadAsTensor() {
  std::stringstream stream;
  returnsPair().save(stream);
  stream.seekg(0);
  torch::jit::load(stream).forward({torch::ones({1})}).toTensor();  // error: tensor-ivalue-mismatch
}

void optimisedModulesPairReadAsTensor() {
  auto model = returnsPair();
  model.register_attribute("training", c10::BoolType::get(), false);
  // error: tensor-ivalue-mismatch
  torch::jit::optimize_for_inference(model).forward({torch::ones({1})}).toTensor();
}
