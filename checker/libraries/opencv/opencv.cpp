// OpenCV's descriptor, and its small value types.
#include "checker/libraries/libraries.h"
#include "checker/libraries/opencv/mat.h"

namespace tensor_tidy::opencv {
namespace {

bool setFields(Call& call, Names fields) {
  const auto isNumber = [](const Argument& argument) { return argument.type->kind == Type::Kind::Integer; };
  if (call.size() != 0 && (call.size() != fields.size() || !llvm::all_of(call.arguments, isNumber))) return false;
  for (const auto [index, field] : llvm::enumerate(fields)) {
    call.memory.store(call.memory.field(call.self, field), call.size() == 0 ? 0 : call.number(index));
  }
  return true;
}

bool returnAll(Call& call) {
  call.memory.store(call.memory.field(call.result, "start"), Poly(INT32_MIN));
  return true;
}

Poly sideOf(Call& call, PlaceId size, llvm::StringRef side) {
  return call.memory.number(call.memory.field(size, side));
}

bool returnArea(Call& call) {
  return call.returns(sideOf(call, call.self, "width") * sideOf(call, call.self, "height"));
}

bool compareSizes(Call& call) {
  const auto matches = [&](llvm::StringRef side) {
    return call.machine.branch(
        call.solver.apply(Operator::Equal, sideOf(call, call.place(0), side), sideOf(call, call.place(1), side)));
  };
  return call.returns(Poly((matches("width") && matches("height")) == call.is("operator==")));
}

Rows valueRows() {
  constexpr llvm::StringLiteral kProxies = "cv::_InputArray cv::_OutputArray cv::_InputOutputArray";
  return {
      // These wrap posix_memalign and free.
      {"cv", "fastMalloc", "integer", Effect{Effect::Kind::Allocates, kResult, kNoOperand, {0}, Allocator::Malloc}},
      {"cv", "fastFree", "pointer", Effect{.kind = Effect::Kind::Frees, .subject = 0, .allocator = Allocator::Malloc}},
      {"cv::Range", "all", "", returnAll},
      {"cv::Size_", "area", "", returnArea},
      {"cv", "operator== operator!=", "cv::Size_, cv::Size_", compareSizes},
      {"cv::Size_", "(constructor)", "...", [](Call& call) { return setFields(call, {"width", "height"}); }},
      {"cv::Rect_", "(constructor)", "...", [](Call& call) { return setFields(call, {"x", "y", "width", "height"}); }},
      {"cv::Range", "(constructor)", "...", [](Call& call) { return setFields(call, {"start", "end"}); }},
      {kProxies, "(constructor)", "object", [](Call& call) { return call.returns(Pointer{call.place(0)}); }},
      {kProxies, "(constructor)", "..."},
  };
}

}  // namespace
}  // namespace tensor_tidy::opencv

tensor_tidy::LibraryDescriptor tensor_tidy::describeOpenCv() {
  using namespace opencv;
  return {.name = "OpenCV",
          .scopes = kMatClasses,
          .headers = {.main = "opencv2/core.hpp",
                      .trees = {{"opencv2", "."}},
                      .includes = "/opencv2/",
                      .umbrellas = "opencv2/opencv.hpp opencv2/core.hpp",
                      .mentions = "opencv cv::",
                      .sourceFolders = "modules/core/include/opencv2"},
          .installation = {.includeFolders = "{include/opencv[45],include}", .variables = "OpenCV_DIR"},
          .classes = {{.names = "cv::float16_t cv::hfloat", .element = Element::Float16},
                      {.names = "cv::bfloat", .element = Element::BFloat16}},
          .constants = {kTypeOfTwoInts.str(), kMostDimensions.str()},
          .rows = joined({valueRows(), headerRows(), methodRows(), functionRows(), formatRows(), captureRows()})};
}
