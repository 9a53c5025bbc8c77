// The calls that make a cv::Mat header: constructors and regions.
#include "checker/libraries/opencv/mat.h"

namespace tensor_tidy::opencv {
namespace {

struct Interval {
  Poly start;
  Poly length;
};

Interval intervalOf(Call& call, std::size_t index, const Poly& whole) {
  const Poly start = call.memory.number(call.memory.field(call.place(index), "start"));
  if (start == INT32_MIN) return {0, whole};
  return {start, call.memory.number(call.memory.field(call.place(index), "end")) - start};
}

View region(Call& call, View mat, const Interval& rows, const Interval& cols) {
  if (!mat.isImage) return matAt(call.machine, call.memory.create({}));
  mat.offset =
      mat.offset + (rows.start * mat.strides[0] + cols.start * mat.strides[1]) * call.machine.elementBytesOf(mat);
  // Whatever the parent's step is, it is wider than a narrower region's rows.
  if (cols.length != (*mat.shape)[1]) {
    mat.stridesAreAssumed = false;
    mat.layoutCause = {call.memory.location, "a region keeps the row step of the whole image"};
  }
  mat.shape = Shape{rows.length, cols.length, (*mat.shape)[2]};
  mat.isWholeBuffer = mat.isFromFile = false;
  mat.storedAs.reset();
  call.machine.symbols.markTested(rows.length * cols.length);
  return mat;
}

/// The region that the arguments from `first` on select: a Rect, or one or two Ranges.
std::optional<View> regionBy(Call& call, const View& mat, std::size_t first) {
  const Format format = formatOf(call.machine, mat);
  if (first >= call.size()) return {};
  if (call.type(first).name == "cv::Rect_") {
    const auto part = [&](llvm::StringRef name) {
      return call.memory.number(call.memory.field(call.place(first), name));
    };
    return region(call, mat, {part("y"), part("height")}, {part("x"), part("width")});
  }
  if (call.type(first).name != "cv::Range") return {};
  const Interval cols = first + 1 < call.size() ? intervalOf(call, first + 1, format.cols) : Interval{0, format.cols};
  return region(call, mat, intervalOf(call, first, format.rows), cols);
}

/// A column over the elements of a vector (in OpenCV 5, a row), or an array with a list of sizes.
bool constructFromList(Call& call) {
  Machine& machine = call.machine;
  const Type& first = call.type(0);
  Format format = unknownFormat(machine);
  const bool isCounted = first.kind == Type::Kind::Integer && call.size() > 2;
  const bool hasType =
      call.size() > 1 && call.type(1).kind == Type::Kind::Integer && call.type(1).element != Element::Bool;
  if (call.isIn("cv::Mat") && (isCounted || (first.role == Type::Role::Sequence && hasType))) {
    const std::size_t type = isCounted ? 2 : 1;
    std::optional<Shape> sizes =
        isCounted ? machine.numbersAt(call.pointer(1), call.number(0), call.type(1).target) : call.numbers(0);
    setType(machine, format, call.number(type));
    const bool borrows = type + 1 < call.size() && call.type(type + 1).kind == Type::Kind::Pointer;
    const bool hasSteps = borrows && type + 2 < call.size() && call.isWritten(type + 2);
    const bool isPlane = sizes && sizes->size() == 2 && !hasSteps;
    if (isPlane) std::tie(format.rows, format.cols) = std::pair((*sizes)[0], (*sizes)[1]);
    View array = headerFor(format);
    array.isImage = isPlane;
    if (sizes && sizes->size() > 2 && format.channels == 1 && !hasSteps) {
      pack(array, std::move(*sizes));
    } else if (!isPlane) {
      forgetShape(array, machine.memory.unknown());
    }
    if (!borrows) machine.allocate(array);
    return call.returns(borrows ? machine.wrap({call.pointer(type + 1), array}, {}) : array);
  }
  if (const Type* small = first.as("cv::Matx"); small && small->numberArguments.size() == 2 &&
                                                (call.size() == 1 || call.number(1) == 1) &&
                                                setElementType(call.machine, format, *small->arguments[0])) {
    return call.returns(newMat(machine, {small->numberArguments[0], small->numberArguments[1], 1, format.depth}));
  }
  if (first.name != "std::vector" || first.role != Type::Role::Sequence ||
      !setElementType(call.machine, format, *first.target))
    return call.treatAsOpaque(true);
  const Sequence elements = call.memory.sequence(call.place(0), &first);
  format.rows = elements.size;
  format.cols = 1;
  if (machine.program.constant(kMostDimensions)) std::swap(format.rows, format.cols);
  const bool copies = call.size() > 1 && call.number(1) != 0;
  return call.returns(copies ? newMat(machine, format) : machine.wrap({{elements.buffer}, headerFor(format)}, {}));
}

bool constructMat(Call& call) {
  Machine& machine = call.machine;
  if (call.size() == 0) return call.returns(emptyMat(machine));
  if (isMat(call.type(0))) {
    const View source = matAt(machine, call.place(0), &call.type(0));
    if (const std::optional<View> part = regionBy(call, source, 1)) return call.returns(*part);
    // Mat_<T> converts what has another type.
    Format typed = formatOf(machine, source);
    setTypeOfElements(call.machine, typed, call.function.owner);
    const Format had = formatOf(machine, source);
    if (call.size() != 1 || typed.channels != had.channels) return call.treatAsOpaque(true);
    if (call.solver.differ(typed.depth, had.depth)) return call.returns(newMat(machine, typed));
    return typed.depth == had.depth ? call.returns(source) : call.treatAsOpaque(true);
  }
  Format format = unknownFormat(machine);
  const std::optional<std::size_t> next = readFormat(call, format);
  if (!next) return constructFromList(call);
  const bool borrows = *next < call.size() && call.type(*next).kind == Type::Kind::Pointer;
  if (!borrows) return call.returns(newMat(machine, format));
  View mat = headerFor(format);
  const Poly step = *next + 1 < call.size() ? call.number(*next + 1) : 0;
  if (step != 0) {
    mat.strides[0] = call.solver.apply(Operator::Divide, step, machine.elementBytesOf(mat));
    mat.stridesAreAssumed = !mat.strides[0].isConstant();
    mat.layoutCause = {call.memory.location, "the rows are padded here"};
  }
  return call.returns(machine.wrap({.memory = call.pointer(*next), .view = mat, .rowBytes = step}, {}));
}

bool selectRegion(Call& call, const View& mat) {
  const std::optional<View> part = regionBy(call, mat, 0);
  return part && call.returns(*part);
}

template <bool IsRows>
bool selectLines(Call& call, const View& mat) {
  const Format format = formatOf(call.machine, mat);
  const Interval whole{0, IsRows ? format.cols : format.rows};
  const Interval part = call.type(0).isObject()
                            ? intervalOf(call, 0, IsRows ? format.rows : format.cols)
                            : Interval{call.number(0), call.size() == 2 ? call.number(1) - call.number(0) : 1};
  return call.returns(IsRows ? region(call, mat, part, whole) : region(call, mat, whole, part));
}

bool returnFilled(Call& call) {
  Format format = unknownFormat(call.machine);
  return readFormat(call, format) && call.returns(newMat(call.machine, format));
}

}  // namespace

std::optional<std::size_t> readFormat(Call& call, Format& format) {
  std::size_t next = 0;
  if (call.size() > 0 && call.type(0).name == "cv::Size_") {
    setSize(call.memory, format, call.place(next++));
  } else if (call.size() > 1 && call.type(0).kind == Type::Kind::Integer && call.type(1).kind == Type::Kind::Integer) {
    format.rows = call.number(next++);
    format.cols = call.number(next++);
  } else {
    return {};
  }
  if (call.isIn("cv::Mat_")) {
    setTypeOfElements(call.machine, format, call.function.owner);
  } else if (next < call.size()) {
    setType(call.machine, format, call.number(next++));
  }
  return next;
}

Rows headerRows() {
  constexpr SiteKind kWrap = SiteKind::Wrap;
  return {
      {kMatClasses, "(constructor)", "...", constructMat},
      {"cv::Mat", "(constructor)", "integer, integer, integer, pointer, ...", constructMat, kWrap},
      {"cv::Mat", "(constructor)", "integer, pointer, integer, pointer, ...", constructMat, kWrap},
      {"cv::Mat", "(constructor)", "object, integer, pointer, ...", constructMat, kWrap},
      {"cv::Mat_", "(constructor)", "integer, integer, pointer, ...", constructMat, kWrap},
      {"cv::Mat_", "(constructor)", "integer, pointer, pointer, ...", constructMat, kWrap},
      {"cv::Mat", "zeros ones eye", "any, any, ...", returnFilled},
      {kMatClasses, "operator()", "object, ...", onMat<selectRegion>},
      {kMatClasses, "row rowRange", "any, ...", onMat<selectLines<true>>},
      {kMatClasses, "col colRange", "any, ...", onMat<selectLines<false>>},
  };
}

}  // namespace tensor_tidy::opencv
