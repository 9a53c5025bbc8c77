// cv::Mat as a view. An image's shape is rows, columns and channels, and its type code is the depth.
#pragma once

#include "checker/analysis/geometry.h"
#include "checker/libraries/rows.h"
#include "checker/libraries/views.h"

namespace tensor_tidy::opencv {

constexpr std::int64_t kDepth8U = 0;
constexpr std::int64_t kDepth32S = 4;
constexpr std::int64_t kDepth32F = 5;
constexpr std::int64_t kDepth64F = 6;
constexpr std::int64_t kMaxPlanes = 4;

/// CV_32SC2. The macros that make a type code are not in the AST, but this enumerator is.
constexpr llvm::StringLiteral kTypeOfTwoInts = "cv::traits::Type<cv::Range>::value";
/// It came with OpenCV 5, and with Mats of one dimension.
constexpr llvm::StringLiteral kMostDimensions = "cv::MatShape::MAX_DIMS";

/// A type code is its depth plus this for each channel after the first: 8 in OpenCV 4, and 32 in OpenCV 5.
std::int64_t channelStep(const Machine& machine);

// The bits of cv::ImreadModes.
constexpr std::int64_t kReadColor = 1;
constexpr std::int64_t kReadAnyDepth = 2;
constexpr std::int64_t kReadAnyColor = 4;
constexpr std::int64_t kReadByGdal = 8;
constexpr std::int64_t kReadColorRgb = 256;

struct Format {
  Poly rows;
  Poly cols;
  Poly channels;
  Poly depth;
  bool isFromFile = false;
};

/// In arithmetic, a few doubles count as a scalar, and the other operand gives the result its format.
inline bool mayBeScalar(const Format& operand, const Format& other) {
  return operand.depth == kDepth64F && other.depth != kDepth64F;
}

bool isMat(const Type& type);
View matAt(Machine& machine, PlaceId place, const Type* type = nullptr);
Format formatOf(Machine& machine, const View& mat);
/// Its sizes count as tested, since code that is not followed chose them.
Format unknownFormat(Machine& machine);
void setType(Machine& machine, Format& format, const Poly& type);
/// False when the C++ type is none that a Mat can hold.
bool setElementType(const Machine& machine, Format& format, const Type& element);
/// Mat_<T> has the type of its elements.
void setTypeOfElements(const Machine& machine, Format& format, const Type* type);
/// Takes the rows and columns from a cv::Size.
void setSize(Memory& memory, Format& format, PlaceId size);
/// A header with no memory yet.
View headerFor(const Format& format);
View emptyMat(Machine& machine);
View newMat(Machine& machine, const Format& format);
/// Makes the Mat an output of that format, as Mat::create does: it keeps its memory when the format is the same.
void createMat(Machine& machine, PlaceId mat, Format format, bool isInPlace = false);
/// The same, for an array of any shape that `header` describes.
void createArray(Machine& machine, PlaceId mat, View header);
/// The object behind an InputArray or OutputArray argument; None for noArray().
PlaceId arrayArgument(Call& call, std::size_t index);

bool holdsMat(Call& call, PlaceId place);

/// What imread makes of a file, given its flags.
Format fileFormat(Call& call, std::optional<std::int64_t> flags);

/// A Mat that a function puts out.
struct Output {
  PlaceId place;
  llvm::StringRef parameter;
  /// For the first output, the format of the first input if that is an image.
  std::optional<Format> source;
};

/// Reads the function's input arrays, and gives each output to `write`. False when the function takes no arrays.
bool runFunction(Call& call, llvm::function_ref<void(const Output&)> write);
/// For a function whose outputs have no known format, unless it always gives them one type.
void writeUnknown(Call& call, const Output& output);

/// Makes a handler of a function that also takes the Mat which the method is called on.
template <bool (*Model)(Call&, const View&)>
bool onMat(Call& call) {
  return call.hasSelf() && Model(call, matAt(call.machine, call.self, call.object.type));
}

constexpr llvm::StringLiteral kMatClasses = "cv::Mat cv::Mat_ cv::MatExpr cv::MatCommaInitializer_";

/// Reads (rows, cols) or (Size), and then a type unless the class fixes it. Returns the position after them.
std::optional<std::size_t> readFormat(Call& call, Format& format);

Rows headerRows();
Rows methodRows();
Rows functionRows();
Rows formatRows();
Rows captureRows();

}  // namespace tensor_tidy::opencv
