// IValues that are read as the kind they hold, while they live.
// run: never
#include <torch/script.h>

#include <sstream>
#include <string>
#include <tuple>
#include <vector>
using c10::IValue;
using torch::Tensor;

void sink(const Tensor&);

void scalarsReadAsOwnKinds() {
  // proved: kind
  IValue(true).toBool();
  // proved: kind
  IValue(1.5).toDouble();
  // proved: kind
  IValue(1).toInt();
  // proved: kind
  IValue("text").toStringRef();
  // proved: kind
  IValue(std::string("text")).toStringView();
}

void filledValueReadAsTensor() {
  const IValue value = torch::ones({1});
  // proved: kind
  sink(value.toTensor());
}

void listsReadWithOwnItems() {
  // proved: kind
  IValue(std::vector<int64_t>{1, 2}).toIntVector();
  // proved: kind
  IValue(c10::List<double>({1.5})).toDoubleList();
  // proved: kind
  IValue(std::vector<Tensor>{torch::ones({1})}).toTensorVector();
}

void dictionaryReadAsDictionary() {
  const IValue value = c10::Dict<std::string, Tensor>();
  // proved: kind
  value.toGenericDict();
}

// proved: kind
void templateAsksForInt() { IValue(1).to<int64_t>(); }
void standardTupleItemReadAsDouble() {
  const IValue value = std::make_tuple(torch::ones({1}), 0.5);
  // proved: kind
  value.toTupleRef().elements()[1].toDouble();
}

void createdTupleItemReadAsInt() {
  const IValue value = c10::ivalue::Tuple::create(torch::ones({1}), 3);
  // proved: kind
  value.toTuple()->elements()[1].toInt();
}

void tupleFromVectorIndexedBeforeItsEnd() {
  const auto tuple = c10::ivalue::Tuple::create(std::vector<IValue>{1, 2});
  // proved: kind
  tuple->elements().at(1).toInt();
}

void vectorOfValuesIndexedBeforeItsEnd() {
  const std::vector<IValue> values{1, 2};
  // proved: kind
  values.at(1).toInt();
}

void kindTestFollowed(const IValue& value) {
  // proved: kind
  if (value.isTuple()) value.toTuple();
}

void tagNameFollowed() {
  const IValue value = std::make_tuple(1, 2);
  if (value.tagKind() == "Tensor") sink(value.toTensor());
}

torch::jit::Module scripted(const std::string& source) {
  torch::jit::Module module("module");
  module.define(source);
  return module;
}

void dictionaryItemReadAsList() {
  auto module = scripted("def forward(self, x) -> Dict[str, List[Tensor]]:\n  return {'boxes': [x]}\n");
  // proved: kind
  module.forward({torch::ones({1})}).toGenericDict().at("boxes").toTensorVector();
}

void optionalTensorReadAsTensor() {
  auto module = scripted("def forward(self, x) -> Optional[Tensor]:\n  return x\n");
  // proved: kind
  const IValue result = module.forward({torch::ones({1})});
  if (!result.isNone()) result.toTensor();
}

void numberReadAsDouble() {
  auto module = scripted("def forward(self, x):\n  return x.item()\n");
  module.forward({torch::ones({1})}).toDouble();
}

void listItemsOfNamedResult() {
  auto module = scripted("def forward(self, x):\n  return [x, x]\n");
  // proved: kind
  const IValue result = module.forward({torch::ones({1})});
  // proved: kind
  const auto items = result.toListRef();
  const std::vector<IValue> copies = items.vec();
}

IValue tupleOfCopyReturned() {
  std::vector<float> values(4);
  // proved: lifetime
  return c10::ivalue::Tuple::create(torch::from_blob(values.data(), {4}).clone(), 1);
}

IValue listOfCopiesReturned() {
  std::vector<float> values(4);
  // proved: lifetime
  const std::vector<Tensor> tensors{torch::from_blob(values.data(), {4}).clone()};
  return tensors;
}

torch::jit::Module defined(const std::string& source) {
  torch::jit::Module model("model");
  model.define(source);
  return model;
}

torch::jit::Module returnsPair() { return defined("def forward(self, x):\n  return x, x\n"); }

Tensor secondAttemptFits() {
  // proved: kind
  const IValue result = returnsPair().forward({torch::ones({1})});
  try {
    return result.toTensor();
  } catch (const c10::Error&) {
    // proved: kind
    return result.toTuple()->elements()[0].toTensor();
  }
}

Tensor tupleTriedAfterHandler() {
  // proved: kind
  const IValue result = returnsPair().forward({torch::ones({1})});
  try {
    return result.toTensor();
  } catch (const c10::Error&) {
    sink(torch::zeros({1}));
  }
  // proved: kind
  return result.toTuple()->elements()[0].toTensor();
}

Tensor tupleTriedOnSecondCall(torch::jit::Module& model) {
  try {
    return model.forward({}).toTensor();
  } catch (const c10::Error&) {
    return model.forward({}).toTuple()->elements()[0].toTensor();
  }
}

// proved: kind
void numberReadAsScalar() { IValue(1.5).toScalar(); }
void scalarTestFollowed() {
  const IValue value(1);
  if (!value.isScalar()) sink(value.toTensor());
}

void itemOfListOfPairsReadAsTuple() {
  auto model = defined("def forward(self, x):\n  return [(x, x)]\n");
  // proved: kind
  const IValue item = model.forward({torch::ones({1})}).toList()[0];
  // proved: kind
  item.toTuple();
}

void floatParameterGivenFloat() {
  auto model = defined("def forward(self, x, gain: float):\n  return x * gain\n");
  // proved: kind
  model.forward({torch::ones({1}), 2.0});
}

void integerParameterGivenInteger() {
  auto model = defined("def forward(self, x, times: int):\n  return x * times\n");
  // proved: kind
  model.forward({torch::ones({1}), 2});
}

void boolParameterGivenBool() {
  auto model = defined("def forward(self, x, flag: bool):\n  return x\n");
  // proved: kind
  model.forward({torch::ones({1}), true});
}

void listOfTensorsGivenTensors() {
  auto model = defined("def forward(self, x: List[Tensor]):\n  return x[0]\n");
  // proved: kind
  model.forward({std::vector<Tensor>{torch::ones({1})}});
}

void pairParameterGivenTwoTensors() {
  auto model = defined("def forward(self, x: Tuple[Tensor, Tensor]):\n  return x[0]\n");
  const Tensor one = torch::ones({1});
  // proved: kind
  model.forward({std::make_tuple(one, one)});
}

void foundMethodsPairReadAsTuple() {
  const auto model = returnsPair();
  const auto method = model.find_method("forward");
  // proved: kind
  if (method) (*method)({torch::ones({1})}).toTuple();
}

void frozenModulesPairReadAsTuple() {
  auto model = returnsPair();
  model.register_attribute("training", c10::BoolType::get(), false);
  // proved: kind
  torch::jit::freeze(model).forward({torch::ones({1})}).toTuple();
}

void streamedModulesPairReadAsTuple() {
  std::stringstream stream;
  returnsPair().save(stream);
  stream.seekg(0);
  // proved: kind
  torch::jit::load(stream).forward({torch::ones({1})}).toTuple();
}

void optimisedModulesPairReadAsTuple() {
  auto model = returnsPair();
  model.register_attribute("training", c10::BoolType::get(), false);
  // proved: kind
  torch::jit::optimize_for_inference(model).forward({torch::ones({1})}).toTuple();
}
