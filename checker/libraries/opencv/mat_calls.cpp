// cv::Mat's fields and methods.
#include "checker/libraries/opencv/mat.h"

namespace tensor_tidy::opencv {
namespace {

Poly rowStride(Machine& machine, const View& mat) {
  machine.noteStridesRead(mat);
  return machine.rowStrideOf(mat);
}

bool reshapeFreely(Call& call, const View& whole) {
  View mat = whole;
  const bool wasPacked = !mat.stridesAreAssumed && isContiguous(mat);
  forgetShape(mat, call.memory.unknown());
  mat.stridesAreAssumed = !wasPacked;
  mat.isImage = false;
  return call.returns(mat);
}

bool reshape(Call& call, const View& whole) {
  if (!whole.isImage) return reshapeFreely(call, whole);
  View mat = whole;
  const Format format = formatOf(call.machine, mat);
  const Poly channels = call.number(0) == 0 ? format.channels : call.number(0);
  const Poly width = format.cols * format.channels;
  Poly rows = call.number(1) == 0 ? format.rows : call.number(1);
  Poly cols = call.solver.apply(Operator::Divide, productOf(*mat.shape), rows * channels);
  // When a row is no whole number of the new pixels, each pixel gets a row of its own.
  if (call.number(1) == 0 && !width.dividedBy(channels)) {
    const bool isKnown = width.isConstant() && channels.isConstant();
    const Format unknown = unknownFormat(call.machine);
    rows = isKnown ? call.solver.apply(Operator::Divide, productOf(*mat.shape), channels) : unknown.rows;
    cols = isKnown ? 1 : unknown.cols;
  }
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

template <Poly Format::* Size>
bool returnSide(Call& call, const View& mat) {
  return returnSize(call, formatOf(call.machine, mat).*Size);
}

bool returnDepth(Call& call, const View& mat) { return call.returns(mat.typeCode); }

bool returnType(Call& call, const View& mat) {
  return call.returns(mat.typeCode + (formatOf(call.machine, mat).channels - 1) * channelStep(call.machine));
}

bool returnTotal(Call& call, const View& mat) {
  const Format format = formatOf(call.machine, mat);
  return call.returns(mat.isImage || !mat.shape ? format.rows * format.cols : productOf(*mat.shape));
}

bool returnElementSize(Call& call, const View& mat) {
  const Poly channels = call.is("elemSize") ? formatOf(call.machine, mat).channels : 1;
  return call.returns(channels * call.machine.elementBytesOf(mat));
}

bool returnIsEmpty(Call& call, const View& mat) { return call.returns(1 - call.machine.isNonEmpty(mat)); }
bool returnIsContinuous(Call& call, const View& mat) { return call.returns(call.machine.contiguityOf(mat)); }
bool returnIsSubmatrix(Call& call, const View& mat) { return isScattered(mat) && !mat.borrow && call.returns(Poly(1)); }
bool returnOwner(Call& call, const View& mat) { return mat.borrow && call.returns(Pointer{}); }

bool returnRowStride(Call& call, const View& mat) {
  return call.number(0) == 0 && call.returns(rowStride(call.machine, mat));
}

/// The fields `size` and `step` are objects of their own, whose methods find the Mat again.
bool returnPart(Call& call) { return call.function.kind == Function::Kind::Field && call.returns(Pointer{call.self}); }

template <bool (*Model)(Call&, const View&)>
bool onPart(Call& call) {
  const Value held = call.memory.peek(call.self);
  return std::holds_alternative<Pointer>(held) && Model(call, matAt(call.machine, std::get<Pointer>(held).place));
}

bool returnStep(Call& call, const View& mat) {
  const Poly step = rowStride(call.machine, mat) * call.machine.elementBytesOf(mat);
  return (call.size() == 1 && call.number(0) != 0) || call.returns(step);
}

bool returnSides(Call& call, const View& mat) {
  const Format format = formatOf(call.machine, mat);
  call.memory.store(call.memory.field(call.result, "width"), format.cols);
  call.memory.store(call.memory.field(call.result, "height"), format.rows);
  return true;
}

bool returnLength(Call& call, const View& mat) {
  const std::int64_t dim = call.number(0).constant().value_or(-1);
  const bool isKnown = mat.shape && dim >= 0 && dim < std::ssize(*mat.shape) - mat.isImage;
  return !isKnown || call.returns((*mat.shape)[static_cast<std::size_t>(dim)]);
}

bool returnCopy(Call& call, const View& mat) {
  Machine& machine = call.machine;
  Format format = formatOf(machine, mat);
  machine.use(call.self);
  if (call.is({"t", "inv"})) std::swap(format.rows, format.cols);
  View copy = newMat(machine, format);
  machine.inheritOrder(copy, mat);
  if (call.is("t") && mat.storedAs) call.memory.edit(copy.buffer).order.isFilledByHand = true;
  return call.returns(mat.isImage ? copy : matAt(machine, call.memory.create({})));
}

bool copyOut(Call& call, const View& mat) {
  Machine& machine = call.machine;
  Format format = formatOf(machine, mat);
  machine.use(call.self);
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
  if (!mat.isImage || productOf(*mat.shape) == 0 || mat.stridesAreAssumed) return false;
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

bool release(Call& call) {
  call.memory.store(call.self, emptyMat(call.machine));
  return true;
}

bool create(Call& call) {
  Format format = unknownFormat(call.machine);
  if (!readFormat(call, format)) return false;
  createMat(call.machine, call.self, format);
  return true;
}

bool assignExpression(Call& call) {
  const View value = matAt(call.machine, call.place(0));
  createMat(call.machine, call.self, formatOf(call.machine, value));
  call.machine.inheritOrder(matAt(call.machine, call.self), value);
  return call.returnsSelf();
}

bool fill(Call& call, const View& mat) {
  if (call.is("forEach")) call.machine.expose(call.place(0), false, true);
  call.machine.use(call.self);
  ++call.memory.edit(mat.buffer).writes.all;
  return call.returnsSelf();
}

bool convert(Call& call, const View& mat) {
  return isMat(*call.function.result) && !call.isIn("cv::Mat") && call.returns(mat);
}

bool leaveAlone(Call&, const View&) { return true; }

}  // namespace

Rows methodRows() {
  constexpr llvm::StringLiteral kSizes = "cv::MatSize cv::MatShape";
  return {
      {kMatClasses, "data datastart dataend ptr at", "...", onMat<returnPointer>, SiteKind::RawAccess},
      {kMatClasses, "rows", "", onMat<returnSide<&Format::rows>>},
      {kMatClasses, "cols", "", onMat<returnSide<&Format::cols>>},
      {kMatClasses, "channels", "", onMat<returnSide<&Format::channels>>},
      {kMatClasses, "depth", "", onMat<returnDepth>},
      {kMatClasses, "type", "", onMat<returnType>},
      {kMatClasses, "total", "", onMat<returnTotal>},
      {kMatClasses, "elemSize elemSize1", "", onMat<returnElementSize>},
      {kMatClasses, "empty", "", onMat<returnIsEmpty>},
      {kMatClasses, "isContinuous", "", onMat<returnIsContinuous>},
      {kMatClasses, "isSubmatrix", "", onMat<returnIsSubmatrix>},
      {kMatClasses, "u", "", onMat<returnOwner>},
      {kMatClasses, "step1", "integer", onMat<returnRowStride>},
      {kMatClasses, "size step", "", returnPart},
      {"cv::MatStep", "(conversion) operator[]", "...", onPart<returnStep>},
      {kSizes, "operator()", "", onPart<returnSides>},
      {kSizes, "operator[]", "integer", onPart<returnLength>},
      {"cv::MatSize cv::MatShape cv::MatStep", "...", "...", onPart<leaveAlone>},
      {kMatClasses, "(conversion)", "", onMat<convert>},
      {kMatClasses, "operator,", "any", [](Call& call) { return call.returnsSelf(); }},
      {kMatClasses, "clone mul t inv", "...", onMat<returnCopy>},
      {kMatClasses, "copyTo", "object, ...", onMat<copyOut>},
      {kMatClasses, "convertTo", "object, integer, ...", onMat<copyOut>},
      {kMatClasses, "reshape", "integer, integer", onMat<reshape>},
      {kMatClasses, "reshape", "...", onMat<reshapeFreely>},
      {kMatClasses, "release", "", release},
      {kMatClasses, "push_back reserve", "any", onMat<grow>},
      {kMatClasses, "create", "any, ...", create},
      {kMatClasses, "operator=", "cv::MatExpr", assignExpression},
      {kMatClasses, "operator=", "cv::Scalar_", onMat<fill>},
      {kMatClasses, "setTo forEach", "any, ...", onMat<fill>},
      // Iterators and other methods of Mat_ hand out elements, and leave the header alone.
      {kMatClasses, "begin end operator() operator[]", "..."},
  };
}

}  // namespace tensor_tidy::opencv
