// OpenCV's small value types, and the way into the rest of its model.
#include "checker/libraries/libraries.h"
#include "checker/libraries/opencv/mat.h"

namespace tensor_tidy::opencv {
namespace {

bool setFields(Call& call, PlaceId object, Names fields) {
  const auto isNumber = [](const Argument& argument) { return argument.type->kind == Type::Kind::Integer; };
  if (call.size() != 0 && (call.size() != fields.size() || !llvm::all_of(call.arguments, isNumber))) return false;
  for (const auto [index, field] : llvm::enumerate(fields)) {
    call.memory.store(call.memory.field(object, field), call.size() == 0 ? 0 : call.number(index));
  }
  return true;
}

bool modelValueType(Call& call) {
  Memory& memory = call.memory;
  // These wrap posix_memalign and free.
  if (call.is("fastMalloc"))
    return call.returns(Pointer{memory.createBlock(nullptr, Allocator::Malloc, call.number(0))});
  if (call.is("fastFree")) {
    call.machine.release(call.pointer(0), Allocator::Malloc);
    return true;
  }
  if (call.isIn("cv::Range") && call.is("all")) {
    memory.store(memory.field(call.result, "start"), Poly(INT32_MIN));
    return true;
  }
  if (call.isIn("cv::Size_") && call.is("area")) {
    return call.returns(memory.number(memory.field(call.self, "width")) *
                        memory.number(memory.field(call.self, "height")));
  }
  if (call.is({"operator==", "operator!="}) && call.size() == 2 && call.type(0).name == "cv::Size_") {
    const auto matches = [&](llvm::StringRef side) {
      return call.machine.branch(call.solver.apply(Operator::Equal, memory.number(memory.field(call.place(0), side)),
                                                   memory.number(memory.field(call.place(1), side))));
    };
    return call.returns(Poly((matches("width") && matches("height")) == call.is("operator==")));
  }
  if (!call.isConstructor()) return false;
  if (call.isIn("cv::Size_")) return setFields(call, call.self, {"width", "height"});
  if (call.isIn("cv::Rect_")) return setFields(call, call.self, {"x", "y", "width", "height"});
  if (call.isIn("cv::Range")) return setFields(call, call.self, {"start", "end"});
  if (!call.function.owner->as("cv::_InputArray")) return false;
  return call.size() != 1 || !call.type(0).isObject() || call.returns(Pointer{call.place(0)});
}

class OpenCv final : public LibraryModel {
 public:
  bool notice(const Function& function) override { return function.owner && isMat(*function.owner); }

  SiteKind siteOf(const Function& function) const override {
    if (function.scope != "cv::Mat" && function.scope != "cv::Mat_") return SiteKind::None;
    const auto isData = [](const Field& parameter) {
      return llvm::is_contained({"data", "_data"}, parameter.name) && parameter.type->kind == Type::Kind::Pointer;
    };
    if (function.kind == Function::Kind::Constructor && llvm::any_of(function.parameters, isData))
      return SiteKind::Wrap;
    return llvm::is_contained({"data", "datastart", "dataend", "ptr", "at"}, function.name) ? SiteKind::RawAccess
                                                                                            : SiteKind::None;
  }

  std::vector<llvm::StringRef> constants() const override { return {kTypeOfTwoInts, kMostDimensions}; }

  bool model(Call& call) override {
    if (!call.isUnder("cv") || call.function.transfer != Function::Transfer::None) return false;
    if (modelValueType(call) || modelMat(call) || modelFunction(call)) return true;
    return call.function.kind != Function::Kind::Field && call.treatAsOpaque(call.hasSelf());
  }
};

}  // namespace
}  // namespace tensor_tidy::opencv

std::unique_ptr<tensor_tidy::LibraryModel> tensor_tidy::makeOpenCv() { return std::make_unique<opencv::OpenCv>(); }
