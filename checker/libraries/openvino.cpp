// OpenVINO's ov::Tensor and ov::InferRequest.
#include <llvm/ADT/StringSwitch.h>

#include "checker/analysis/geometry.h"
#include "checker/libraries/libraries.h"

namespace tensor_tidy::openvino {
namespace {

constexpr Family kTensor{"ov::Tensor", elementByOwnCode, true};

/// The numbers of ov::element::Type_t change between releases, so types are told by name.
Element elementNamed(llvm::StringRef name) {
  return llvm::StringSwitch<Element>(name)
      .Case("boolean", Element::Bool)
      .Case("u8", Element::UInt8)
      .Case("i8", Element::Int8)
      .Case("u16", Element::UInt16)
      .Case("i16", Element::Int16)
      .Case("u32", Element::UInt32)
      .Case("i32", Element::Int32)
      .Case("u64", Element::UInt64)
      .Case("i64", Element::Int64)
      .Case("f16", Element::Float16)
      .Case("bf16", Element::BFloat16)
      .Case("f32", Element::Float32)
      .Case("f64", Element::Float64)
      .Default(Element::Unknown);
}

Element elementGiven(Call& call, std::size_t index) {
  if (!call.type(index).isObject()) {
    const Expr* expr = call.arguments[index].expr;
    while (expr && expr->operands.size() == 1) expr = expr->operands[0];
    return expr && expr->kind == Expr::Kind::Number ? elementNamed(expr->text) : Element::Unknown;
  }
  const PlaceId type = call.place(index);
  const Value held = call.memory.peek(type);
  if (const auto* code = std::get_if<Poly>(&held)) return elementByOwnCode(code->constant().value_or(0));
  const Variable* variable = call.memory[type].variable;
  return variable && variable->isStatic && variable->isConst ? elementNamed(variable->name) : Element::Unknown;
}

bool compareTypes(Call& call) {
  if (call.hasSelf()) call.arguments.insert(call.arguments.begin(), call.object);
  const Element left = elementGiven(call, 0);
  const Element right = elementGiven(call, 1);
  return left == Element::Unknown || right == Element::Unknown ||
         call.returns(Poly((left == right) == call.is("operator==")));
}

bool constructTensor(Call& call) {
  if (call.size() < 2 || call.type(0).name == "ov::Tensor") return call.treatAsOpaque(true);
  View view = call.machine.unknownView(kTensor, call.memory.unknown());
  const bool hasShape = call.type(1).as("ov::Shape");
  const Element element = hasShape ? elementGiven(call, 0) : Element::Unknown;
  view.typeCode = static_cast<std::int64_t>(element);
  view.stridesAreAssumed = false;
  if (auto shape = hasShape ? call.numbers(1) : std::nullopt) pack(view, std::move(*shape));
  const std::size_t data = hasShape ? 2 : 1;
  if (data >= call.size() || call.type(data).kind != Type::Kind::Pointer) {
    call.machine.allocate(view);
    return call.returns(view);
  }
  if (data + 1 < call.size() && call.isWritten(data + 1) && view.shape) {
    // Strides count bytes.
    const std::optional<Shape> strides = call.numbers(data + 1);
    if (strides && strides->size() == view.shape->size() && sizeOf(element) > 0) {
      for (const auto [stride, bytes] : llvm::zip(view.strides, *strides)) {
        stride = call.solver.apply(Operator::Divide, bytes, sizeOf(element));
      }
    } else if (!strides || !strides->empty()) {
      view.shape.reset();
      view.stridesAreAssumed = true;
    }
  }
  return call.returns(call.machine.wrap({.memory = call.pointer(data), .view = view}, {}));
}

/// A request holds each tensor until it is given another for the same port, and reads it when it infers.
bool setTensor(Call& call) {
  std::string slot = kSlotPrefix.str() + call.function.name;
  if (call.size() > 1) {
    const std::optional<std::int64_t> index =
        call.type(0).kind == Type::Kind::Integer ? call.number(0).constant() : std::nullopt;
    slot += index ? std::to_string(*index) : call.text(0).value_or("");
  }
  call.passTo(call.memory.field(call.self, slot), call.size() - 1);
  return true;
}

class OpenVino final : public LibraryModel {
 public:
  bool notice(const Function& function) override { return isUnder(function.scope, "ov"); }

  SiteKind siteOf(const Function& function) const override {
    if (function.scope == "ov::InferRequest" && (function.name == "infer" || function.name == "start_async"))
      return SiteKind::ModelCall;
    if (function.scope != "ov::Tensor") return SiteKind::None;
    const auto isPointer = [](const Field& parameter) { return parameter.type->kind == Type::Kind::Pointer; };
    if (function.kind == Function::Kind::Constructor && llvm::any_of(function.parameters, isPointer))
      return SiteKind::Wrap;
    return function.name == "data" ? SiteKind::RawAccess : SiteKind::None;
  }

  bool model(Call& call) override {
    if (!call.isUnder("ov")) return false;
    if (call.isIn("ov::element::Type") && call.isConstructor() && call.size() == 1) {
      return call.returns(Poly(static_cast<std::int64_t>(elementGiven(call, 0))));
    }
    if (call.function.transfer != Function::Transfer::None) return false;
    if (call.isUnder("ov::element") && call.is({"operator==", "operator!="})) return compareTypes(call);
    if (call.isIn("ov::Tensor")) {
      if (call.isConstructor()) return constructTensor(call);
      if (call.is("data")) return call.returnsData(/*checksType=*/true);
      const Value held = call.memory.peek(call.self);
      if (call.is("get_element_type") && viewIn(held) && viewIn(held)->typeCode != 0)
        return call.returns(viewIn(held)->typeCode);
      if (call.is({"get_element_type", "get_shape", "get_size", "get_byte_size"})) return true;
    }
    if (!call.isIn("ov::InferRequest") || call.isConstructor()) return false;
    if (call.is({"set_input_tensor", "set_output_tensor", "set_tensor"})) return setTensor(call);
    if (call.is({"infer", "start_async"})) call.machine.use(call.self);
    return call.size() == 0 || call.treatAsOpaque(true);
  }
};

}  // namespace
}  // namespace tensor_tidy::openvino

std::unique_ptr<tensor_tidy::LibraryModel> tensor_tidy::makeOpenVino() {
  return std::make_unique<openvino::OpenVino>();
}
