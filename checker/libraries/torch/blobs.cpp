// from_blob and for_blob.
#include "checker/libraries/torch/torch.h"

namespace tensor_tidy::libtorch {
namespace {

struct Blob {
  Pointer data;
  Operands operands;  ///< The lists are the sizes and then any strides.
  std::optional<Argument> deleter = {};
  std::optional<Pointer> context = {};  ///< What the deleter is given in place of the data.
};

/// Returns the function that words the fix, for a call that names no dtype.
std::function<std::vector<Edit>(Element)> dtypeFix(Call& call) {
  const std::optional<std::size_t> options = call.findOfType("c10::TensorOptions");
  if (!call.expr || !options || call.hasSelf()) return {};
  const Expr* written = call.arguments[*options].expr;
  const std::string space = call.function.scope;
  const SourceRange before = call.arguments[*options - 1].expr->range;
  return [=](Element element) -> std::vector<Edit> {
    if (constantFor(element, space).empty()) return {};
    const std::string constant = space + "::" + std::string(constantFor(element, space));
    if (written->isDefault) return {{Edit::Kind::InsertAfter, before, ", " + constant}};
    const Expr* inner = written->kind == Expr::Kind::Temporary ? written->operands[0] : written;
    const bool isConverted =
        inner->function && inner->function->kind == Function::Kind::Constructor && !inner->operands.empty();
    if (!isConverted && inner->kind != Expr::Kind::Conditional) {
      return {{Edit::Kind::InsertAfter, written->range, ".dtype(" + constant + ")"}};
    }
    return {{Edit::Kind::InsertBefore, written->range, space + "::TensorOptions("},
            {Edit::Kind::InsertAfter, written->range, ").dtype(" + constant + ")"}};
  };
}

/// The variable or member that the data pointer is read from, quoted; empty when there is none.
std::string nameIn(const Expr* data) {
  for (; data; data = data->operands.empty() ? nullptr : data->operands[0]) {
    if (data->variable || data->kind == Expr::Kind::Member)
      return "'" + (data->variable ? data->variable->name : data->text) + "'";
    if (data->kind == Expr::Kind::Conditional ||
        (data->kind == Expr::Kind::Call && (!data->function || !data->function->owner)))
      break;
  }
  return {};
}

bool wrapBlob(Call& call, const Unit& unit, const Blob& blob) {
  Machine& machine = call.machine;
  const Operands& operands = blob.operands;
  View tensor = unknownTensor(machine);
  tensor.typeCode = operands.dtype.value_or(unit.defaultDtype(machine));
  tensor.device = operands.device.value_or(kHost);
  layOut(machine, tensor, operands);
  Wrap wrap{blob.data.plus(operands.integer(0).value_or(0) * tensor_tidy::sizeOf(elementOf(tensor))), tensor,
            operands.dtype.has_value()};
  Borrow borrow{.call = call.expr ? call.expr->range : SourceRange{},
                .owner = call.size() > 0 ? nameIn(call.arguments[0].expr) : "",
                .canAppendClone = !blob.deleter && !operands.needsGradient && !call.isIn("torch::stable")};
  wrap.data = call.size() > 0 ? call.arguments[0].expr : nullptr;
  if (!wrap.namesType) {
    wrap.nameType = dtypeFix(call);
    const std::string space = call.function.scope;
    wrap.convertBack = {Edit::Kind::InsertAfter, borrow.call,
                        ".to(" + space + "::" + std::string(constantFor(Element::Float32, space)) + ")"};
  }
  if (blob.deleter) {
    const Argument data{blob.context.value_or(blob.data),
                        call.function.parameters.empty() ? blob.deleter->type : call.function.parameters[0].type};
    const std::optional<std::vector<Release>> releases = call.runner.tryDeleter(*blob.deleter, data);
    wrap.deleterReleases = releases.value_or(std::vector<Release>());
    borrow.hasDeleter = true;
    // The tensor keeps the deleter, and so whatever that has captured.
    call.memory.escape(ownedBy(call.memory.peek(call.memory.pointer(blob.deleter->value).place)));
    if (!releases) call.memory.escape(blob.data.place);
  }
  return call.returns(wrapMemory(machine, std::move(wrap), std::move(borrow)));
}

bool fromBlob(Call& call, const Unit& unit) {
  Blob blob{call.pointer(0), {}};
  for (std::size_t index = 1; index < call.size(); ++index) {
    const Type& type = call.type(index);
    if (type.name == "std::function" || type.kind == Type::Kind::Pointer || (type.isUser && type.isObject())) {
      const PlaceId deleter = call.place(index);
      if (call.memory.peek(deleter) != Value(Pointer{})) blob.deleter = Argument{Pointer{deleter}, &type, true};
    } else {
      addOperand(call, blob.operands, call.place(index), call.type(index));
    }
  }
  return !blob.operands.lists.empty() && wrapBlob(call, unit, blob);
}

/// TensorMaker collects its arguments in fields, and make_tensor reads them.
bool makeTensor(Call& call, const Unit& unit) {
  Memory& memory = call.memory;
  Blob blob{memory.pointer(memory.peek(memory.field(call.self, "$data"))), {}};
  if (!memory.find(memory.field(call.self, "$sizes"))) return false;
  for (const llvm::StringRef name :
       {"$sizes", "$strides", "$options", "$storage_offset", "$target_device", "$deleter", "$context"}) {
    const PlaceId part = memory.field(call.self, name);
    if (!memory.find(part)) continue;
    if (name == "$deleter") {
      blob.deleter = Argument{Pointer{part}, memory[part].type, true};
    } else if (name == "$context") {
      blob.context = memory.pointer(memory.peek(part));
    } else {
      addOperand(call, blob.operands, part, *memory[part].type);
    }
  }
  return wrapBlob(call, unit, blob);
}

bool startMaker(Call& call) {
  call.memory.store(call.memory.field(call.result, "$data"), call.pointer(0).plus(0));
  call.passTo(call.memory.field(call.result, "$sizes", &call.type(1)), 1);
  return true;
}

bool setInMaker(Call& call) {
  if (call.isConstructor()) return false;
  if (call.size() > 0) call.passTo(call.memory.field(call.self, "$" + call.function.name, &call.type(0)), 0);
  return call.returnsSelf();
}

bool setContext(Call& call) {
  call.passTo(call.memory.field(call.self, "$deleter", &call.type(1)), 1);
  return setInMaker(call);
}

}  // namespace

Rows blobRows() {
  return {
      {"at torch torch::stable", "from_blob", "pointer, any, ...", withUnit<fromBlob>, SiteKind::Wrap, true},
      {"at", "for_blob", "pointer, any", startMaker},
      {"at::TensorMaker", "make_tensor", "", withUnit<makeTensor>, SiteKind::Wrap},
      {"at::TensorMaker", "context", "any, any", setContext},
      {"at::TensorMaker", "...", "...", setInMaker},
  };
}

}  // namespace tensor_tidy::libtorch
