// cv::Mat's fields and methods.
#include "checker/libraries/opencv/mat.h"

namespace tensor_tidy::opencv {
namespace {

Poly rowStride(Machine& machine, const View& mat) {
  machine.noteStridesRead(mat);
  return machine.rowStrideOf(mat);
}

bool reshape(Call& call, View mat) {
  Format format = formatOf(call.machine, mat);
  if (call.size() != 2 || call.type(1).kind != Type::Kind::Integer || !mat.isImage) {
    mat.shape.reset();
    mat.isImage = false;
    return call.returns(mat);
  }
  const Poly channels = call.number(0) == 0 ? format.channels : call.number(0);
  const Poly rows = call.number(1) == 0 ? format.rows : call.number(1);
  const Poly cols = call.solver.apply(Operator::Divide, productOf(*mat.shape), rows * channels);
  const View before = mat;
  pack(mat, {rows, cols, channels});
  if (rows == format.rows) mat.strides[0] = before.strides[0];
  mat.stridesAreAssumed = before.stridesAreAssumed;
  mat.isFromFile = false;
  if (mat.relabelledAt == 0 && channels == 1 && format.channels.constant() > 1) {
    mat.storedAs = before.shape;
    mat.relabelledAt = call.memory.location;
  } else if (channels != 1) {
    mat.storedAs.reset();
  }
  return call.returns(mat);
}

bool returnPointer(Call& call, const View& mat) {
  const Poly size = call.machine.elementBytesOf(mat);
  Poly offset = call.is("dataend") ? elementsSpanned(mat).value_or(call.solver.fresh()) * size : 0;
  for (std::size_t dim = 0; dim < call.size(); ++dim) {
    const bool isKnown = call.type(dim).kind == Type::Kind::Integer && dim < mat.strides.size();
    offset = offset + (isKnown ? call.number(dim) * mat.strides[dim] * size : call.solver.fresh());
  }
  const bool followsStrides = call.is("at") || (call.size() > 0 && call.isWritten(0) && call.number(0) != 0);
  const Pointer pointer = call.machine.pointerInto(mat, call.self, call.object.expr, followsStrides).plus(offset);
  if (!call.is("at")) return call.returns(pointer);
  // `at<T>` steps by sizeof(T), so a T of the size of a whole pixel only reinterprets it.
  const Type* asked = call.function.result->bare();
  if (mat.isImage && call.solver.differ(size * mat.shape->back(), asked->size) && sizeOf(asked->element) > 1)
    call.machine.emit(TypedAccess{mat, asked, "at", /*isChecked=*/false});
  call.returned = pointer;
  return true;
}

bool returnSize(Call& call, const Poly& size) {
  const std::string name = call.memory.nameOf(call.self);
  call.machine.symbols.markDimension(size);
  if (!name.empty())
    call.machine.symbols.name(size, name + "." + call.function.name + (call.is("channels") ? "()" : ""));
  return call.returns(size);
}

bool describe(Call& call, const View& mat) {
  Machine& machine = call.machine;
  const Format format = formatOf(machine, mat);
  if (call.is({"rows", "cols"})) return returnSize(call, call.is("rows") ? format.rows : format.cols);
  if (call.is("channels")) return returnSize(call, format.channels);
  if (call.is("depth")) return call.returns(format.depth);
  if (call.is("type")) return call.returns(format.depth + (format.channels - 1) * channelStep(machine));
  if (call.is("total") && call.size() == 0) {
    return call.returns(mat.isImage || !mat.shape ? format.rows * format.cols : productOf(*mat.shape));
  }
  if (call.is("elemSize")) return call.returns(format.channels * machine.elementBytesOf(mat));
  if (call.is("elemSize1")) return call.returns(machine.elementBytesOf(mat));
  if (call.is("empty")) return call.returns(1 - machine.isNonEmpty(mat));
  if (call.is("step1") && call.number(0) == 0) return call.returns(rowStride(machine, mat));
  if (call.is("isSubmatrix") && isScattered(mat) && !mat.borrow) return call.returns(Poly(1));
  if (call.is("u") && mat.borrow) return call.returns(Pointer{});
  if (call.is("isContinuous")) return call.returns(machine.contiguityOf(mat));
  // These fields are objects of their own, whose methods find the Mat again.
  if (call.is({"size", "step"}) && call.function.kind == Function::Kind::Field) return call.returns(Pointer{call.self});
  return false;
}

bool modelSizeOrStep(Call& call) {
  const Value held = call.memory.peek(call.self);
  if (!std::holds_alternative<Pointer>(held)) return false;
  const View mat = matAt(call.machine, std::get<Pointer>(held).place);
  const Format format = formatOf(call.machine, mat);
  const std::optional<std::int64_t> dim = call.size() == 1 ? call.number(0).constant() : 0;
  if (call.isIn("cv::MatStep")) {
    const Poly step = rowStride(call.machine, mat) * call.machine.elementBytesOf(mat);
    return dim != 0 || call.is("operator=") || call.returns(step);
  }
  if (call.is("operator()")) {
    call.memory.store(call.memory.field(call.result, "width"), format.cols);
    call.memory.store(call.memory.field(call.result, "height"), format.rows);
  } else if (call.is("operator[]") && mat.shape && dim && *dim >= 0 && *dim < std::ssize(*mat.shape) - mat.isImage) {
    call.returns((*mat.shape)[static_cast<std::size_t>(*dim)]);
  }
  return true;
}

bool copyOut(Call& call, const View& mat) {
  Machine& machine = call.machine;
  Format format = formatOf(machine, mat);
  machine.use(call.self);
  if (call.is({"clone", "mul", "t", "inv"})) {
    if (call.is({"t", "inv"})) std::swap(format.rows, format.cols);
    View copy = newMat(machine, format);
    machine.inheritOrder(copy, mat);
    if (call.is("t") && mat.storedAs) call.memory.edit(copy.buffer).order.isFilledByHand = true;
    return call.returns(mat.isImage ? copy : matAt(machine, call.memory.create({})));
  }
  const PlaceId target = arrayArgument(call, 0);
  if (call.is("convertTo") && call.solver.rangeOf(call.number(1)).high >= 0) {
    // Only the depth of the given type counts.
    Format converted = format;
    setType(machine, converted, call.number(1));
    format.depth = converted.depth;
  }
  if (target == PlaceId::None || !call.memory[target].type || !isMat(*call.memory[target].type) || !mat.isImage) {
    machine.expose(target, true, false);
    return true;
  }
  createMat(machine, target, format, target == call.self);
  machine.inheritOrder(matAt(machine, target), mat);
  return true;
}

/// A Mat moves as it grows, unless it reserved room, which makes it less than its whole buffer.
bool grow(Call& call, const View& mat) {
  call.useArguments();
  Format format = formatOf(call.machine, mat);
  if (call.is("push_back")) format.rows = unknownFormat(call.machine).rows;
  View grown = newMat(call.machine, format);
  grown.isWholeBuffer = mat.isWholeBuffer && call.is("push_back");
  if (!grown.isWholeBuffer) {
    call.memory.escape(mat.keeper);
    call.memory.edit(grown.buffer).extent.bytes.reset();
  }
  call.memory.store(call.self, grown);
  return true;
}

}  // namespace

bool modelMat(Call& call) {
  Machine& machine = call.machine;
  if (call.isIn({"cv::MatSize", "cv::MatShape", "cv::MatStep"})) return modelSizeOrStep(call);
  if (!call.isIn({"cv::Mat", "cv::Mat_", "cv::MatExpr", "cv::MatCommaInitializer_"})) return false;
  if (call.is("operator,")) return call.returnsSelf();
  if (call.isConstructor()) return constructMat(call);
  Format format = unknownFormat(machine);
  if (!call.hasSelf()) {
    const bool isKnown = call.is({"zeros", "ones", "eye"}) && call.isIn("cv::Mat") && readFormat(call, format);
    return isKnown && call.returns(newMat(machine, format));
  }
  const View mat = matAt(machine, call.self, call.object.type);
  if (call.function.kind == Function::Kind::Conversion && isMat(*call.function.result) && !call.isIn("cv::Mat"))
    return call.returns(mat);
  if (describe(call, mat) || selectRegion(call, mat)) return true;
  if (call.is({"data", "datastart", "dataend", "ptr", "at"})) return returnPointer(call, mat);
  if (call.is({"clone", "mul", "t", "inv", "copyTo", "convertTo"})) return copyOut(call, mat);
  if (call.is("reshape")) return reshape(call, mat);
  if (call.is("release")) {
    call.memory.store(call.self, emptyMat(machine));
    return true;
  }
  if (call.is({"push_back", "reserve"}) && mat.isImage && productOf(*mat.shape) != 0 && !mat.stridesAreAssumed)
    return grow(call, mat);
  if (call.is("create") && readFormat(call, format)) {
    createMat(machine, call.self, format);
    return true;
  }
  if (call.is("operator=") && call.type(0).name == "cv::MatExpr") {
    const View value = matAt(machine, call.place(0));
    createMat(machine, call.self, formatOf(machine, value));
    machine.inheritOrder(matAt(machine, call.self), value);
    return call.returnsSelf();
  }
  if (call.is("forEach")) machine.expose(call.place(0), false, true);
  if (call.is({"setTo", "forEach"}) || (call.is("operator=") && call.type(0).name == "cv::Scalar_")) {
    machine.use(call.self);
    ++call.memory.edit(mat.buffer).writes.all;
    return call.returnsSelf();
  }
  if (call.function.kind == Function::Kind::Field) return true;
  // Iterators and other methods of Mat_ hand out elements, and leave the header alone.
  return call.is({"begin", "end", "operator()", "operator[]"});
}

}  // namespace tensor_tidy::opencv
