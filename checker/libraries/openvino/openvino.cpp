// OpenVINO's descriptor, and ov::Tensor.
#include "checker/libraries/openvino/openvino.h"

#include "checker/analysis/geometry.h"
#include "checker/libraries/libraries.h"

namespace tensor_tidy::openvino {
namespace {

View tensorAt(Call& call, PlaceId place) { return viewAt(call.machine, kTensor, place); }

/// The first arguments are a type and a shape, or a port that has both.
View describedTensor(Call& call) {
  View view = call.machine.unknownView(kTensor, call.memory.unknown());
  view.stridesAreAssumed = false;
  if (call.size() < 2 || !call.type(1).as("ov::Shape")) return view;
  view.typeCode = typeGiven(call, call.arguments[0]);
  if (auto shape = call.numbers(1)) pack(view, std::move(*shape));
  return view;
}

bool allocateTensor(Call& call) {
  View view = describedTensor(call);
  call.machine.allocate(view);
  // The user's allocator may keep the memory.
  if (call.type(call.size() - 1).name == "ov::Allocator" && call.isWritten(call.size() - 1))
    call.memory.escape(view.keeper);
  return call.returns(view);
}

template <std::size_t Data>
bool wrapTensor(Call& call) {
  View view = describedTensor(call);
  if (Data + 1 < call.size() && call.isWritten(Data + 1)) {
    // Strides count bytes.
    const std::optional<Shape> strides = call.numbers(Data + 1);
    const std::int64_t size = sizeOf(elementOf(view));
    if (view.shape && strides && strides->size() == view.shape->size() && size > 0) {
      for (const auto [stride, bytes] : llvm::zip(view.strides, *strides))
        stride = call.solver.apply(Operator::Divide, bytes, size);
    } else if (!strides || !strides->empty()) {
      forgetShape(view, call.memory.unknown());
    }
  }
  return call.returns(wrapMemory(call.machine, {.memory = call.pointer(Data), .view = view}));
}

bool selectRegion(Call& call) {
  View view = tensorAt(call, call.place(0));
  const std::optional<Shape> begin = call.numbers(1);
  const std::optional<Shape> end = call.numbers(2);
  view.isWholeBuffer = false;
  if (!view.shape || !begin || !end || begin->size() != view.shape->size() || end->size() != begin->size()) {
    forgetShape(view, call.memory.unknown());
    view.offset = view.offset + unknownAdvance(call.machine);
    return call.returns(view);
  }
  for (const auto [size, stride, first, last] : llvm::zip(*view.shape, view.strides, *begin, *end)) {
    view.offset = view.offset + first * stride * call.machine.elementBytesOf(view);
    size = last - first;
  }
  view.layoutCause = {call.memory.location, "a region keeps the strides of the whole tensor"};
  return call.returns(view);
}

/// data<T>() compares only the widths of the two types, and whether they are real.
bool returnElements(Call& call) {
  const View view = tensorAt(call, call.self);
  const Element held = elementOf(view);
  const Element asked = call.function.templateArguments.empty() ? held : call.function.templateArguments[0]->element;
  return returnData(call, view, sizeOf(held) != sizeOf(asked) || isFloating(held) != isFloating(asked));
}

/// A tensor that owns its memory moves when it outgrows it. All its copies see the new shape.
bool setShape(Call& call) {
  Memory& memory = call.memory;
  View view = tensorAt(call, call.self);
  const std::optional<Shape> shape = call.numbers(0);
  const std::optional<Poly> room = memory.cell(view.buffer).extent.bytes;
  const std::vector<PlaceId> handles = handlesOf(memory, view, call.self);
  const bool isFollowed =
      shape && room && view.isWholeBuffer && !view.borrow && memory.cell(view.keeper).owners.isSole();
  if (!isFollowed) {
    memory.mayMove(view.borrow ? PlaceId::None : view.buffer);
    for (const PlaceId handle : handles) memory.forget(handle);
    return true;
  }
  pack(view, *shape);
  const Poly needed = productOf(*shape) * call.machine.elementBytesOf(view);
  if (!call.solver.provesAtMost(needed, *room)) {
    call.solver.exceeds(needed, *room) ? memory.destroy(view.buffer, Death::Cause::Reallocated)
                                       : memory.escape(view.keeper);
    call.machine.allocate(view);
  }
  memory.store(call.self, view);
  return true;
}

bool copyTo(Call& call) {
  call.useArguments();
  const View target = tensorAt(call, call.place(0));
  ++call.memory.edit(target.buffer).writes.all;
  // The target takes the source's shape.
  if (target.borrow || (target.shape && target.shape == tensorAt(call, call.self).shape)) return true;
  for (const PlaceId handle : handlesOf(call.memory, target, call.place(0))) call.memory.forget(handle);
  return true;
}

bool returnByteSize(Call& call) {
  const View view = tensorAt(call, call.self);
  // Some types have less than a byte for each element.
  return elementOf(view) == Element::Unknown || call.returns(call.machine.countOf(view) * sizeOf(elementOf(view)));
}

Rows tensorRows() {
  constexpr llvm::StringLiteral kClass = "ov::Tensor";
  return {
      {kClass, "(constructor)", "any, ov::Shape, pointer, ...", wrapTensor<2>, SiteKind::Wrap},
      {kClass, "(constructor)", "ov::Output, pointer, ...", wrapTensor<1>, SiteKind::Wrap},
      {kClass, "(constructor)", "any, ov::Shape, ...", allocateTensor},
      {kClass, "(constructor)", "ov::Output, ...", allocateTensor},
      {kClass, "(constructor)", "ov::Tensor, object, object", selectRegion},
      {kClass, "data", "...", returnElements, SiteKind::RawAccess},
      {kClass, "set_shape", "ov::Shape", setShape},
      {kClass, "copy_to", "ov::Tensor", copyTo},
      {kClass, "get_element_type", "", [](Call& call) { return call.returns(tensorAt(call, call.self).typeCode); }},
      {kClass, "get_size", "", Effect{Effect::Kind::Size}},
      {kClass, "get_byte_size", "", returnByteSize},
      {kClass, "get_size get_shape get_strides is_continuous", "..."},
  };
}

}  // namespace
}  // namespace tensor_tidy::openvino

tensor_tidy::LibraryDescriptor tensor_tidy::describeOpenVino() {
  return {.name = "OpenVINO",
          .scopes = "ov::...",
          .headers = {.main = "openvino/openvino.hpp",
                      .trees = {{"openvino", "openvino.hpp"}},
                      .includes = "openvino/",
                      .switchWords = "ov",
                      .mentions = "openvino ov::"},
          .installation = {.includeFolders = "{include,runtime/include}", .variables = "OpenVINO_DIR"},
          .classes = {{.names = "ov::float16", .element = Element::Float16},
                      {.names = "ov::bfloat16", .element = Element::BFloat16}},
          .constants = openvino::typeEnumerators(),
          .rows = joined({openvino::typeRows(), openvino::tensorRows(), openvino::requestRows()})};
}
