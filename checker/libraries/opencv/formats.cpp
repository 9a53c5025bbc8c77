// The size and type of what OpenCV's functions put out.
#include <cmath>

#include "checker/libraries/opencv/mat.h"

namespace tensor_tidy::opencv {
namespace {

constexpr std::int64_t kRotate180 = 1;
// The low bits of cv::ThresholdTypes are the kind, and only the first two kinds write maxval.
constexpr std::int64_t kThresholdKinds = 8;
constexpr std::int64_t kNotBinary = 2;
/// The one distance that can be had as bytes.
constexpr std::int64_t kCityBlock = 1;

/// An output whose type does not depend on the inputs.
struct FixedOutput {
  llvm::StringLiteral function;
  llvm::StringLiteral parameter;
  std::int64_t depth;
  std::int64_t channels = 1;
};

constexpr auto kFixedOutputs = std::to_array<FixedOutput>({
    {"meanStdDev", "mean", kDepth64F},
    {"meanStdDev", "stddev", kDepth64F},
    {"connectedComponentsWithStats", "stats", kDepth32S},
    {"connectedComponentsWithStats", "centroids", kDepth64F},
    {"kmeans", "centers", kDepth32F},
    {"findNonZero", "idx", kDepth32S, 2},
    {"goodFeaturesToTrack", "corners", kDepth32F, 2},
    {"calcHist", "hist", kDepth32F},
});

bool isBayer(std::int64_t code) { return (code >= 46 && code <= 49) || (code >= 62 && code <= 65); }

/// The channels after a cv::ColorConversionCodes conversion that keeps the size.
std::optional<std::int64_t> channelsAfter(std::int64_t code) {
  constexpr auto kBetweenRgbAndGrey = std::to_array<std::int64_t>({4, 3, 4, 3, 3, 4, 1, 1, 3, 4, 1, 1});
  if (code >= 0 && code < std::ssize(kBetweenRgbAndGrey)) return kBetweenRgbAndGrey[static_cast<std::size_t>(code)];
  const bool isColourSpace = code >= 32 && code <= 85;
  return isColourSpace ? std::optional(3) : std::nullopt;
}

/// The Mats in a range, when their number is known.
std::optional<std::vector<Format>> formatsAt(Call& call, const Span& mats, const Type* type) {
  const std::optional<std::int64_t> count = call.solver.constant(mats.size);
  if (!count || *count < 1 || *count > kMaxPlanes || !isMat(*type)) return {};
  std::vector<Format> formats;
  for (std::int64_t index = 0; index < *count; ++index) {
    const PlaceId mat = call.memory.objectAt(mats.data.plus(index * type->stride()), type);
    formats.push_back(formatOf(call.machine, matAt(call.machine, mat)));
  }
  return formats;
}

std::optional<std::vector<Format>> formatsIn(Call& call, PlaceId list) {
  const Type* type = call.memory[list].type;
  const std::optional<Span> mats = type ? call.machine.elementsOf(list, type) : std::nullopt;
  return mats ? formatsAt(call, *mats, type->target) : std::nullopt;
}

/// A size times a factor is as little checked as the size was.
Poly scaled(Call& call, const Poly& size, llvm::StringRef parameter) {
  const Poly factor = call.numberOr({parameter}, 1);
  if (factor.isConstant()) return size * factor;
  const Expr* written = call.arguments[*call.find({parameter})].expr;
  if (size.isConstant() && written->fraction)
    return std::llrint(static_cast<double>(size.constantTerm()) * *written->fraction);
  Poly result = call.solver.opaque(keyOf("scaled"), size, factor, kNonNegative);
  if (!size.symbol() || call.machine.symbols[*size.symbol()].tested) call.machine.symbols.markTested(result);
  return result;
}

std::optional<Format> fixedFormat(Call& call, llvm::StringRef parameter) {
  for (const FixedOutput& output : kFixedOutputs) {
    if (!call.is(output.function) || parameter != output.parameter) continue;
    Format format = unknownFormat(call.machine);
    format.depth = output.depth;
    format.channels = output.channels;
    return format;
  }
  return {};
}

std::optional<Format> joinedFormat(Call& call, Poly Format::* summed) {
  std::optional<std::vector<Format>> parts = formatsIn(call, arrayArgument(call, 0));
  if (call.type(0).kind == Type::Kind::Pointer)
    parts = formatsAt(call, {call.pointer(0), call.number(1)}, call.type(0).target);
  if (call.size() == 3 && call.type(0).isObject() && holdsMat(call, arrayArgument(call, 0)) &&
      holdsMat(call, arrayArgument(call, 1))) {
    parts = {formatOf(call.machine, matAt(call.machine, arrayArgument(call, 0))),
             formatOf(call.machine, matAt(call.machine, arrayArgument(call, 1)))};
  }
  if (!parts) return {};
  Format format = parts->front();
  for (const Format& part : llvm::drop_begin(*parts)) format.*summed = format.*summed + part.*summed;
  return format;
}

template <Poly Format::* Summed>
bool joins(Call& call) {
  return runFunction(call, [&](const Output& output) {
    const std::optional<Format> format = joinedFormat(call, Summed);
    format ? createMat(call.machine, output.place, *format, output.place == arrayArgument(call, 0))
           : writeUnknown(call, output);
  });
}

// Each rule turns the format of a function's first input into that of its first output. False when it is not known.

bool same(Call&, Format&) { return true; }

bool resized(Call& call, Format& format) {
  const Format source = format;
  const std::optional<std::size_t> size = call.find({"dsize"});
  if (!size) return false;
  setSize(call.memory, format, call.place(*size));
  call.machine.symbols.markTested(format.rows == source.rows ? 0 : format.rows * format.cols);
  format.isFromFile = source.isFromFile;
  if (format.rows.constant().value_or(1) <= 0 || format.cols.constant().value_or(1) <= 0) {
    format.rows = scaled(call, source.rows, "fy");
    format.cols = scaled(call, source.cols, "fx");
  }
  return true;
}

bool recoloured(Call& call, Format& format) {
  const Format unknown = unknownFormat(call.machine);
  const std::optional<std::int64_t> code = call.number(2).constant();
  const std::optional<std::int64_t> channels = code ? channelsAfter(*code) : std::nullopt;
  if (!channels) {
    format = {unknown.rows, unknown.cols, unknown.channels, format.depth};
    return true;
  }
  // A conversion in place between three-channel spaces is taken to be given three channels, though it accepts four.
  const bool keepsThree = *channels == 3 && (*code == 4 || *code >= 32) && !call.solver.truthOf(format.channels - 3);
  if (keepsThree && !format.isFromFile && !isBayer(*code) && arrayArgument(call, 0) == arrayArgument(call, 1)) {
    call.solver.assume(format.channels - 3, false);
    noteGuess(call.machine);
  }
  format.channels = call.numberOr({"dstCn"}, 0) == 0 ? *channels : unknown.channels;
  return true;
}

bool bordered(Call& call, Format& format) {
  format.rows = format.rows + call.number(2) + call.number(3);
  format.cols = format.cols + call.number(4) + call.number(5);
  call.machine.symbols.markTested(format.rows * format.cols);
  return true;
}

bool transposed(Call&, Format& format) {
  std::swap(format.rows, format.cols);
  return true;
}

constexpr std::int64_t kAsBefore = -1;

template <std::int64_t Depth, std::int64_t Channels = kAsBefore>
bool typed(Call&, Format& format) {
  if (Depth != kAsBefore) format.depth = Depth;
  if (Channels != kAsBefore) format.channels = Channels;
  return true;
}

bool labelled(Call& call, Format& format) {
  setType(call.machine, format, call.numberOr({"ltype", "dstType"}, kDepth32F));
  if (call.numberOr({"distanceType"}, kCityBlock) != kCityBlock && format.depth != kDepth32F)
    format.depth = unknownFormat(call.machine).depth;
  return true;
}

bool colourMapped(Call& call, Format& format) {
  format.depth = kDepth8U;
  format.channels = call.type(2).isObject() ? unknownFormat(call.machine).channels : 3;
  return true;
}

bool integrated(Call& call, Format& format) {
  const Poly unknown = unknownFormat(call.machine).depth;
  format.rows = format.rows + 1;
  format.cols = format.cols + 1;
  const std::optional<std::int64_t> asked = call.numberOr({"sdepth"}, -1).constant();
  const Poly usual = format.depth == kDepth8U ? kDepth32S : format.depth.isConstant() ? kDepth64F : unknown;
  format.depth = !asked ? unknown : *asked <= 0 ? usual : *asked;
  return true;
}

bool ofAnySize(Call& call, Format& format) {
  const Format unknown = unknownFormat(call.machine);
  std::tie(format.rows, format.cols) = std::pair(unknown.rows, unknown.cols);
  return true;
}

bool nextLevel(Call& call, Format& format) {
  if (call.isWritten(2)) return ofAnySize(call, format);
  for (Poly* size : {&format.rows, &format.cols})
    *size = call.is("pyrUp") ? *size * 2 : call.solver.apply(Operator::Divide, *size + 1, 2);
  return true;
}

bool rotated(Call& call, Format& format) {
  if (!call.number(2).isConstant()) return ofAnySize(call, format);
  return call.number(2) == kRotate180 || transposed(call, format);
}

bool matched(Call& call, Format& format) {
  if (!holdsMat(call, arrayArgument(call, 1))) return false;
  const Format pattern = formatOf(call.machine, matAt(call.machine, arrayArgument(call, 1)));
  format = {format.rows - pattern.rows + 1, format.cols - pattern.cols + 1, 1, kDepth32F};
  return format.rows.constant().value_or(1) > 0;
}

using FormatRule = bool (*)(Call&, Format&);

void writeBy(Call& call, const Output& output, FormatRule rule) {
  if (!output.source || fixedFormat(call, output.parameter)) return writeUnknown(call, output);
  Format format = *output.source;
  if (call.find({"src2"}) == 1 && holdsMat(call, arrayArgument(call, 1)) &&
      mayBeScalar(format, formatOf(call.machine, matAt(call.machine, arrayArgument(call, 1)))))
    return writeUnknown(call, output);
  if (const std::optional<std::size_t> depth = call.find({"ddepth", "dtype"})) {
    Format asked = format;
    setType(call.machine, asked, call.number(*depth));
    if (call.solver.rangeOf(call.number(*depth)).high >= 0) format.depth = asked.depth;
  }
  if (!rule(call, format)) return writeUnknown(call, output);
  createMat(call.machine, output.place, format, output.place == arrayArgument(call, 0));
}

template <FormatRule Rule>
bool gives(Call& call) {
  return runFunction(call, [&](const Output& output) { writeBy(call, output, Rule); });
}

bool threshold(Call& call) {
  return runFunction(call, [&](const Output& output) {
    writeBy(call, output, same);
    const std::int64_t kind = call.numberOr({"type", "thresholdType"}, kNotBinary).constant().value_or(kNotBinary);
    if (call.numberOr({"maxval", "maxValue"}, 0) != 1 || kind % kThresholdKinds >= kNotBinary) return;
    View mask = matAt(call.machine, output.place);
    mask.truth = Truth::One;
    call.memory.edit(mask.buffer).writes.whenMask = call.memory.edit(mask.buffer).writes.all;
    call.memory.store(output.place, mask);
  });
}

}  // namespace

Format fileFormat(Call& call, std::optional<std::int64_t> flags) {
  Format format = unknownFormat(call.machine);
  format.rows = call.solver.fresh(kNonNegative);
  format.cols = call.solver.fresh(kNonNegative);
  format.isFromFile = true;
  if (flags && (*flags & kReadByGdal) != 0) flags = -1;
  if (flags && (*flags < 0 || (*flags & kReadAnyColor) != 0)) format.channels = call.solver.fresh({1, kMaxPlanes});
  if (!flags || *flags < 0) return format;
  if ((*flags & kReadAnyDepth) == 0) format.depth = kDepth8U;
  if ((*flags & kReadAnyColor) == 0) format.channels = (*flags & (kReadColor | kReadColorRgb)) != 0 ? 3 : 1;
  return format;
}

void writeUnknown(Call& call, const Output& output) {
  const std::optional<Format> fixed = fixedFormat(call, output.parameter);
  createMat(call.machine, output.place, fixed ? *fixed : unknownFormat(call.machine));
}

Rows formatRows() {
  constexpr llvm::StringLiteral kArrays = "object, object, ...";
  constexpr llvm::StringLiteral kArraysAndMore = "object, object, any, ...";
  return {
      {"cv",
       "GaussianBlur blur medianBlur bilateralFilter boxFilter filter2D Sobel Scharr Laplacian erode dilate "
       "morphologyEx flip equalizeHist normalize add subtract multiply divide absdiff addWeighted bitwise_and "
       "bitwise_or bitwise_xor bitwise_not exp log sqrt pow undistort magnitude phase dct sort sepFilter2D "
       "fastNlMeansDenoising fastNlMeansDenoisingColored inpaint",
       "object, any, ...", gives<same>},
      {"cv", "threshold adaptiveThreshold", kArrays, threshold},
      {"cv", "resize warpAffine warpPerspective", kArrays, gives<resized>},
      {"cv", "cvtColor", kArraysAndMore, gives<recoloured>},
      {"cv", "copyMakeBorder", "object, object, integer, integer, integer, integer, ...", gives<bordered>},
      {"cv", "transpose", kArrays, gives<transposed>},
      {"cv", "extractChannel", kArrays, gives<typed<kAsBefore, 1>>},
      {"cv", "Canny inRange", kArrays, gives<typed<kDepth8U, 1>>},
      {"cv", "cornerHarris", kArrays, gives<typed<kDepth32F, 1>>},
      {"cv", "calcOpticalFlowFarneback", kArrays, gives<typed<kDepth32F, 2>>},
      {"cv", "convertScaleAbs compare", kArrays, gives<typed<kDepth8U>>},
      {"cv", "sortIdx", kArrays, gives<typed<kDepth32S>>},
      {"cv", "connectedComponents connectedComponentsWithStats distanceTransform", kArrays, gives<labelled>},
      {"cv", "applyColorMap", kArraysAndMore, gives<colourMapped>},
      {"cv", "integral", kArrays, gives<integrated>},
      {"cv", "pyrDown pyrUp", kArraysAndMore, gives<nextLevel>},
      {"cv", "rotate", kArraysAndMore, gives<rotated>},
      {"cv", "matchTemplate", kArrays, gives<matched>},
      {"cv", "remap repeat reduce", "object, any, ...", gives<ofAnySize>},
      {"cv", "merge", "any, any, ...", joins<&Format::channels>},
      {"cv", "vconcat", "any, any, ...", joins<&Format::rows>},
      {"cv", "hconcat", "any, any, ...", joins<&Format::cols>},
  };
}

}  // namespace tensor_tidy::opencv
