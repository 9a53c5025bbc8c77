// OpenCV's functions: what they read, and where they put their outputs.
#include <llvm/ADT/MapVector.h>

#include <utility>

#include "checker/libraries/opencv/mat.h"

namespace tensor_tidy::opencv {
namespace {

// The low bits of cv::ThresholdTypes are the kind, and only the first two kinds write maxval.
constexpr std::int64_t kThresholdKinds = 8;
constexpr std::int64_t kNotBinary = 2;
constexpr llvm::StringLiteral kRawFrames = "$raw";
/// CAP_PROP_FORMAT, CAP_PROP_MODE and CAP_PROP_CONVERT_RGB.
constexpr std::array<std::int64_t, 3> kFormatProperties{8, 9, 16};

bool split(Call& call, const Format& source, PlaceId planes) {
  const Type* type = call.memory[planes].type;
  if (!type || !type->target || !isMat(*type->target)) return false;
  // A vector that was only given a size holds empty Mats.
  const auto isFresh = [&](const Sequence& held) {
    return held.size == 0 || (call.memory[held.buffer].storage == Storage::Heap &&
                              call.memory.isUntouched(held.buffer) && call.memory.partsOf(held.buffer).empty());
  };
  if (type->role == Type::Role::Sequence && isFresh(call.memory.sequence(planes, type))) {
    const PlaceId buffer = call.memory.createBlock(type->target, Allocator::Container, {});
    call.memory.storeSequence(planes, {buffer, source.channels, source.channels});
    for (std::int64_t index = 0; index < std::min(source.channels.constant().value_or(3), kMaxPlanes); ++index) {
      call.memory.store(call.memory.objectAt({buffer, index * type->target->stride()}, type->target),
                        newMat(call.machine, {source.rows, source.cols, 1, source.depth, source.isFromFile}));
    }
    return true;
  }
  // Planes that were laid over other memory are filled where they are.
  bool hasHeaders = false;
  call.memory.forEachWithin(planes, [&](PlaceId plane) {
    const Value held = call.memory.peek(plane);
    if (!viewIn(held) || !borrows(held)) return;
    const View header = call.solver.resolve(*viewIn(held));
    if (call.solver.differ(header.typeCode, source.depth))
      call.machine.emit(Misfit{header, headerFor({source.rows, source.cols, 1, source.depth})});
    ++call.memory.edit(viewIn(held)->buffer).writes.all;
    call.memory.edit(viewIn(held)->buffer).order.isFilledByHand = hasHeaders = true;
  });
  return hasHeaders;
}

bool splitIntoArray(Call& call) {
  call.useArguments();
  Format format = formatOf(call.machine, matAt(call.machine, call.place(0)));
  const std::int64_t count = std::exchange(format.channels, 1).constant().value_or(3);
  const Type* mat = call.type(1).target;
  for (std::int64_t index = 0; index < std::min(count, kMaxPlanes); ++index) {
    const PlaceId plane = call.memory.objectAt(call.pointer(1).plus(index * mat->stride()), mat);
    createMat(call.machine, plane, format);
    call.memory.edit(matAt(call.machine, plane).buffer).order.isFilledByHand |= borrows(call.memory.peek(plane));
  }
  return true;
}

/// A blob is planar: images, channels, rows, columns.
View blobOf(Call& call) {
  const PlaceId input = arrayArgument(call, 0);
  Format format =
      holdsMat(call, input) ? formatOf(call.machine, matAt(call.machine, input)) : unknownFormat(call.machine);
  Format sized = format;
  if (const std::optional<std::size_t> size = call.find({"size"})) setSize(call.memory, sized, call.place(*size));
  if (sized.rows != 0) format = sized;
  View blob = headerFor({0, 0, 1, call.numberOr({"ddepth"}, kDepth32F)});
  blob.isImage = false;
  pack(blob,
       {call.is("blobFromImage") ? 1 : call.solver.fresh(kNonNegative), format.channels, format.rows, format.cols});
  call.machine.allocate(blob);
  return blob;
}

bool modelOperator(Call& call) {
  std::optional<std::size_t> first;
  for (std::size_t index = call.size(); index-- > 0;) first = isMat(call.type(index)) ? index : first;
  if (!first) return false;
  if (call.is("operator<<")) return *first == 0 && call.returns(matAt(call.machine, call.place(0), &call.type(0)));
  call.useArguments();
  const View operand = matAt(call.machine, call.place(*first), &call.type(*first));
  const bool isProduct =
      call.is({"operator*", "operator*="}) && call.size() == 2 && isMat(call.type(0)) && isMat(call.type(1));
  if (call.result == PlaceId::None) {
    ++call.memory.edit(operand.buffer).writes.all;
    call.returned = call.arguments[0].value;
    return !isProduct;
  }
  Format format = formatOf(call.machine, operand);
  if (call.size() == 2 && *first == 0 && isMat(call.type(1)) &&
      mayBeScalar(format, formatOf(call.machine, matAt(call.machine, call.place(1)))))
    return true;
  if (isProduct) format.cols = formatOf(call.machine, matAt(call.machine, call.place(1))).cols;
  if (call.is({"operator==", "operator!=", "operator<", "operator<=", "operator>", "operator>="}))
    format.depth = kDepth8U;
  const View value = newMat(call.machine, format);
  call.machine.inheritOrder(value, operand);
  return call.returns(value);
}

bool modelReturnedMat(Call& call) {
  Machine& machine = call.machine;
  if (call.is({"imread", "imdecode"}))
    return call.returns(newMat(machine, fileFormat(call, call.numberOr({"flags"}, 1).constant())));
  if (call.is({"getRotationMatrix2D", "getAffineTransform", "estimateAffine2D", "estimateAffinePartial2D"}))
    return call.returns(newMat(machine, {2, 3, 1, kDepth64F}));
  if (call.is({"getPerspectiveTransform", "findHomography"}))
    return call.returns(newMat(machine, {3, 3, 1, kDepth64F}));
  if (call.is("getGaussianKernel")) return call.returns(newMat(machine, {call.number(0), 1, 1, call.number(2)}));
  return call.is({"blobFromImage", "blobFromImages"}) && call.returns(blobOf(call));
}

void writeOutput(Call& call, PlaceId output, llvm::StringRef parameter, bool isFirst) {
  Machine& machine = call.machine;
  const PlaceId input = arrayArgument(call, 0);
  const bool hasSource = isFirst && call.type(0).isObject() && holdsMat(call, input) && matAt(machine, input).isImage;
  const std::optional<View> source = hasSource ? std::optional(matAt(machine, input)) : std::nullopt;
  if (source && call.is("split") && split(call, formatOf(machine, *source), output)) return;
  if (!holdsMat(call, output)) {
    machine.expose(output, true, false);
  } else if (call.isIn("cv::VideoCapture")) {
    // Every frame of a stream has the same format, so later ones reuse the first one's memory.
    const View old = matAt(machine, output);
    const bool holdsFrame = old.isFromFile && (*old.shape)[2] == 3 && old.typeCode == kDepth8U;
    const bool isRaw = call.memory.find(call.memory.field(call.self, kRawFrames));
    createMat(machine, output,
              isRaw        ? unknownFormat(machine)
              : holdsFrame ? formatOf(machine, old)
                           : fileFormat(call, kReadColor));
  } else if (const std::optional<Format> fixed = fixedFormat(call, parameter)) {
    createMat(machine, output, *fixed);
  } else if (call.is({"blobFromImage", "blobFromImages"})) {
    call.memory.forget(output);
    const View blob = blobOf(call);
    call.memory.store(output, blob);
  } else {
    const std::optional<Format> format = call.is({"merge", "vconcat", "hconcat"}) ? joinedFormat(call)
                                         : source ? outputFormat(call, formatOf(machine, *source))
                                                  : std::nullopt;
    createMat(machine, output, format ? *format : unknownFormat(machine), format && input == output);
    if (call.is({"threshold", "adaptiveThreshold"}) && call.numberOr({"maxval", "maxValue"}, 0) == 1 &&
        call.numberOr({"type", "thresholdType"}, kNotBinary).constant().value_or(kNotBinary) % kThresholdKinds <
            kNotBinary) {
      View mask = matAt(machine, output);
      mask.truth = Truth::One;
      call.memory.edit(mask.buffer).writes.whenMask = call.memory.edit(mask.buffer).writes.all;
      call.memory.store(output, mask);
    }
  }
}

}  // namespace

bool modelFunction(Call& call) {
  if (call.isIn("cv::VideoCapture") && call.is("set")) {
    if (llvm::is_contained(kFormatProperties, call.number(0).constant()))
      call.memory.edit(call.memory.field(call.self, kRawFrames));
    return true;
  }
  if (call.is("split") && call.type(1).kind == Type::Kind::Pointer) return splitIntoArray(call);
  const bool isOperator = llvm::StringRef(call.function.name).starts_with("operator") ||
                          (call.is({"abs", "min", "max"}) && call.result != PlaceId::None);
  if (isOperator && !call.hasSelf() && modelOperator(call)) return true;
  llvm::MapVector<PlaceId, llvm::StringRef> outputs;
  bool hasArrays = false;
  for (std::size_t index = 0; index < std::min(call.size(), call.function.parameters.size()); ++index) {
    const Type& type = call.type(index);
    const bool isFrame = call.isIn("cv::VideoCapture") && isMat(type);
    const PlaceId array = type.as("cv::_InputArray") || isFrame ? arrayArgument(call, index) : PlaceId::None;
    hasArrays = hasArrays || type.as("cv::_InputArray") || isFrame;
    if (array == PlaceId::None) continue;
    const Type* parameter = call.function.parameters[index].type->bare();
    // Drawing functions change pixels only, but cv::normalize also makes its output.
    const bool isDrawnOn = parameter->name == "cv::_InputOutputArray" &&
                           !call.is({"normalize", "calcOpticalFlowFarneback"}) && holdsMat(call, array);
    if (isFrame || (parameter->as("cv::_OutputArray") && !isDrawnOn)) {
      outputs[array] = call.function.parameters[index].name;
    } else {
      call.machine.use(array);
      if (isDrawnOn) ++call.memory.edit(matAt(call.machine, array).buffer).writes.all;
    }
  }
  if (call.result != PlaceId::None && isMat(*call.function.result) && modelReturnedMat(call)) return true;
  for (const auto& [output, parameter] : outputs) writeOutput(call, output, parameter, output == outputs.front().first);
  if (!hasArrays) return false;
  for (std::size_t index = 0; index < call.size(); ++index) {
    const auto* address = std::get_if<Pointer>(&call.arguments[index].value);
    const Type* parameter = index < call.function.parameters.size() ? call.function.parameters[index].type : nullptr;
    const bool isWritable = parameter && parameter->isAddress() && !parameter->targetIsConst;
    if (address && isWritable && !outputs.contains(address->place)) call.machine.expose(address->place, true, false);
  }
  return true;
}

}  // namespace tensor_tidy::opencv
