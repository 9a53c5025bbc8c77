// cv::Mat as a view. An image's shape is rows, columns and channels, and its type code is the depth.
#pragma once

#include "checker/analysis/call.h"
#include "checker/analysis/geometry.h"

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
/// The object behind an InputArray or OutputArray argument; None for noArray().
PlaceId arrayArgument(Call& call, std::size_t index);

bool holdsMat(Call& call, PlaceId place);

/// What imread makes of a file, given its flags.
Format fileFormat(Call& call, std::optional<std::int64_t> flags);
/// For an output parameter that always gets the same type.
std::optional<Format> fixedFormat(Call& call, llvm::StringRef parameter);
/// For merge, vconcat and hconcat.
std::optional<Format> joinedFormat(Call& call);
/// For a function whose first input has that format; none when the function is not known.
std::optional<Format> outputFormat(Call& call, Format format);

// mat_headers.cpp
/// Reads (rows, cols) or (Size), and then a type unless the class fixes it. Returns the position after them.
std::optional<std::size_t> readFormat(Call& call, Format& format);
bool constructMat(Call& call);
bool selectRegion(Call& call, const View& mat);

bool modelMat(Call& call);
bool modelFunction(Call& call);

}  // namespace tensor_tidy::opencv
