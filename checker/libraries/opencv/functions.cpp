// OpenCV's functions: what they read, and where they put their outputs.
#include <llvm/ADT/MapVector.h>

#include <utility>

#include "checker/libraries/opencv/mat.h"

namespace tensor_tidy::opencv {
namespace {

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

bool splitIntoList(Call& call) {
  const PlaceId input = arrayArgument(call, 0);
  if (!holdsMat(call, input) || !matAt(call.machine, input).isImage) return false;
  call.machine.use(input);
  return split(call, formatOf(call.machine, matAt(call.machine, input)), arrayArgument(call, 1));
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
  return blob;
}

bool makeBlob(Call& call) {
  runFunction(call, [&](const Output& output) { createArray(call.machine, output.place, blobOf(call)); });
  if (call.result == PlaceId::None) return true;
  View blob = blobOf(call);
  call.machine.allocate(blob);
  return call.returns(blob);
}

/// The image is returned, or read into the Mat that is given, or both.
bool readImage(Call& call) {
  const Format format = fileFormat(call, call.numberOr({"flags"}, kReadColor).constant());
  runFunction(call, [&](const Output& output) { createMat(call.machine, output.place, format); });
  if (call.result == PlaceId::None) return true;
  const Type& last = call.type(call.size() - 1);
  if (last.kind != Type::Kind::Pointer) return call.returns(newMat(call.machine, format));
  const PlaceId target = call.memory.objectAt(call.pointer(call.size() - 1), last.target);
  createMat(call.machine, target, format);
  return call.returns(matAt(call.machine, target));
}

bool modelAnyFunction(Call& call) {
  return runFunction(call, [&](const Output& output) { writeUnknown(call, output); }) ||
         call.treatAsOpaque(call.hasSelf());
}

template <std::int64_t Height>
bool returnTransform(Call& call) {
  modelAnyFunction(call);
  return call.returns(newMat(call.machine, {Height, 3, 1, kDepth64F}));
}

bool returnKernel(Call& call) { return call.returns(newMat(call.machine, {call.number(0), 1, 1, call.number(2)})); }

bool modelOperator(Call& call) {
  if (!call.function.name.starts_with("operator") && call.result == PlaceId::None) return false;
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

}  // namespace

bool runFunction(Call& call, llvm::function_ref<void(const Output&)> write) {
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
  for (const auto& [output, parameter] : outputs) {
    if (!holdsMat(call, output)) {
      call.machine.expose(output, true, false);
      continue;
    }
    const PlaceId input =
        output == outputs.front().first && call.type(0).isObject() ? arrayArgument(call, 0) : PlaceId::None;
    const bool hasSource = holdsMat(call, input) && matAt(call.machine, input).isImage;
    write({output, parameter,
           hasSource ? std::optional(formatOf(call.machine, matAt(call.machine, input))) : std::nullopt});
  }
  if (!hasArrays) return false;
  for (std::size_t index = 0; index < call.size(); ++index) {
    const auto* address = std::get_if<Pointer>(&call.arguments[index].value);
    const Type* parameter = index < call.function.parameters.size() ? call.function.parameters[index].type : nullptr;
    const bool isWritable = parameter && parameter->isAddress() && !parameter->targetIsConst;
    if (address && isWritable && !outputs.contains(address->place)) call.machine.expose(address->place, true, false);
  }
  return true;
}

Rows functionRows() {
  return {
      {"cv", "split", "cv::Mat, pointer", splitIntoArray},
      {"cv", "split", "object, object", splitIntoList},
      {"cv", "imread imdecode", "any, any, ...", readImage},
      {"cv::dnn::...", "blobFromImage blobFromImages", "object, ...", makeBlob},
      {"cv", "getRotationMatrix2D getAffineTransform estimateAffine2D estimateAffinePartial2D", "...",
       returnTransform<2>},
      {"cv", "getPerspectiveTransform findHomography", "...", returnTransform<3>},
      {"cv", "getGaussianKernel", "integer, any, integer", returnKernel},
      {"cv", "operator... abs min max", "...", modelOperator},
      {"cv", "typeToString depthToString", "integer", Effect{Effect::Kind::Describes, kResult}},
      {"cv::...", "...", "...", modelAnyFunction},
  };
}

}  // namespace tensor_tidy::opencv
