// cv::VideoCapture. Its frames are BGR bytes, unless it was asked for something else.
#include "checker/libraries/opencv/mat.h"

namespace tensor_tidy::opencv {
namespace {

/// CAP_PROP_FORMAT, CAP_PROP_MODE and CAP_PROP_CONVERT_RGB.
constexpr std::array<std::int64_t, 3> kFormatProperties{8, 9, 16};
/// The back ends that convert every source: CAP_ANY, CAP_V4L2, CAP_DSHOW, CAP_AVFOUNDATION, CAP_MSMF and CAP_FFMPEG.
constexpr std::array<std::int64_t, 6> kConvertingBackEnds{0, 200, 700, 1200, 1400, 1900};
/// A camera's index may have a back end added to it, which is a multiple of this.
constexpr std::int64_t kCamerasPerBackEnd = 100;

PlaceId rawMark(Call& call) { return call.memory.field(call.self, "$raw"); }

bool openSource(Call& call) {
  const std::int64_t camera = call.type(0).kind == Type::Kind::Integer ? call.number(0).constant().value_or(0) : 0;
  const Poly backEnd = call.numberOr({"apiPreference"}, 0) + camera / kCamerasPerBackEnd * kCamerasPerBackEnd;
  // With no back end named, a pipeline goes to GStreamer and a numbered file name may go to the image reader.
  const bool isSpecial = call.text(0).value_or("").find_first_of("!%") != std::string::npos;
  call.memory.forget(call.self);
  if (isSpecial || call.find({"params"}) || !llvm::is_contained(kConvertingBackEnds, backEnd.constant()))
    call.memory.edit(rawMark(call));
  return true;
}

bool setProperty(Call& call) {
  const std::optional<std::int64_t> property = call.number(0).constant();
  if (!property || llvm::is_contained(kFormatProperties, *property)) call.memory.edit(rawMark(call));
  return true;
}

bool readFrame(Call& call) {
  Machine& machine = call.machine;
  // The other channels of a camera, such as its depth map, have other types.
  const bool isRaw = call.memory.find(rawMark(call)) || call.numberOr({"flag"}, 0) != 0;
  return runFunction(call, [&](const Output& output) {
    if (isRaw) return writeUnknown(call, output);
    // Every frame of a stream has the same format, so later ones reuse the first one's memory.
    const View old = matAt(machine, output.place);
    const bool holdsFrame = old.isFromFile && (*old.shape)[2] == 3 && old.typeCode == kDepth8U;
    createMat(machine, output.place, holdsFrame ? formatOf(machine, old) : fileFormat(call, kReadColor));
    noteGuess(machine);
  });
}

}  // namespace

Rows captureRows() {
  constexpr llvm::StringLiteral kCapture = "cv::VideoCapture";
  return {
      {kCapture, "(constructor) open", "any, ...", openSource},
      {kCapture, "set", "integer, any", setProperty},
      {kCapture, "read retrieve operator>>", "object, ...", readFrame},
      {kCapture, "grab", ""},
  };
}

}  // namespace tensor_tidy::opencv
