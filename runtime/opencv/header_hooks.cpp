// The Mat headers that a program makes: over another's memory, over a region, or in another shape.
#include <algorithm>
#include <array>
#include <utility>

#include "runtime/core/asan.h"
#include "runtime/core/borrows.h"
#include "runtime/core/hook.h"
#include "runtime/core/libraries.h"
#include "runtime/opencv/attach.h"

namespace tensorsan::opencv {
namespace {

/// A 2-D header that the program made: a region of interest, or a Mat over external memory.
struct Header {
  const void *object, *data;
  int flags, sizes[2];
  size_t steps[2];
};

constinit thread_local std::array<Header, 16> recentHeaders{};
constinit thread_local unsigned headerCount = 0;

void remember(const void* object) {
  const Mat mat = fieldsOf(object, majorVersion());
  if (mat.dims != 2) return;
  recentHeaders[headerCount++ % recentHeaders.size()] = {
      object, mat.data, mat.flags, {mat.sizes[0], mat.sizes[1]}, {mat.steps[0], mat.steps[1]}};
}

/// The destructor clears the pointer, so an object that still has it is alive, if its own memory is.
bool isAlive(const Header& header) {
  const auto address = reinterpret_cast<uintptr_t>(header.object);
  const bool isInFrame = isOnThisStack(address) && address > reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  const auto block = isInFrame ? std::nullopt : blockAround(address);
  const bool isReadable =
      isInFrame || isOnFakeStack(address) || (block && !block->isFreed && address + sizeof(Mat4) <= block->end());
  // Both versions begin alike.
  const auto& start = *static_cast<const Mat4*>(header.object);
  return isReadable && fieldsOf(header.object, majorVersion()).data == header.data && start.rows == header.sizes[0] &&
         start.cols == header.sizes[1];
}

/// OpenCV's own headers over its arguments say nothing new, and do not outlive the call.
void afterExternal(const void* mat, const void* caller) {
  const auto view = isUserCode(caller) ? readMat(mat) : std::nullopt;
  if (!view) return;
  reinterpretBlock(*view);
  borrow({.view = *view, .mustBeAligned = false});
  remember(mat);
}

void afterRegion(const void* mat, const void* caller) {
  if (isUserCode(caller) && readMat(mat)) remember(mat);
}

void afterReshape(const void* mat, const void* /*caller*/) {
  const auto view = readMat(mat);
  if (!view) return;
  reinterpretBlock(*view);
  if (isExternal(mat)) remember(mat);
}

void afterFit(const void* array, const void* caller) {
  const auto& output = *static_cast<const InputArray*>(array);
  if ((output.flags & InputArray::kKindMask) == InputArray::kMat) afterReshape(output.object, caller);
}

}  // namespace

void findHeaders(uintptr_t address, const Block* /*block*/, Owners& owners) {
  bool isNewest = true;
  for (unsigned age = 1; age <= std::min<size_t>(headerCount, recentHeaders.size()); ++age) {
    const Header& header = recentHeaders[(headerCount - age) % recentHeaders.size()];
    if (reinterpret_cast<uintptr_t>(header.data) != address) continue;
    const View view = *viewOf({header.flags, 2, header.data, nullptr, header.sizes, header.steps}, majorVersion());
    // A region is often moved elsewhere, and then its parent vouches for it.
    const bool isRegion = !isDense(view) && std::ranges::any_of(owners.all(), [&](const Owner& parent) {
      return parent.bounds && parent.view.strides[0] == view.strides[0] && parent.view.strides[1] == view.strides[1];
    });
    if (!isRegion && !isAlive(header)) continue;
    owners.add({.view = view, .provesType = isNewest, .provesLayout = isNewest});
    if (!std::exchange(isNewest, false)) return;
  }
}

// Each of these takes the Mat first, as `this` or as the place for its result, and then only integers and pointers.
#define TENSORSAN_HEADER_HOOK(name, symbol, after)                                                            \
  TENSORSAN_HOOK(Word, name, symbol, Word mat, Word a, Word b, Word c, Word d, Word e, StackArguments rest) { \
    const Word result = real::name(mat, a, b, c, d, e, rest);                                                 \
    after(mat, TENSORSAN_CALLER);                                                                             \
    return result;                                                                                            \
  }
/// cv::Mat_<T> calls the second.
#define TENSORSAN_CONSTRUCTOR_HOOK(name, parameters, after)     \
  TENSORSAN_HEADER_HOOK(name, "_ZN2cv3MatC1" parameters, after) \
  TENSORSAN_HEADER_HOOK(name##AsBase, "_ZN2cv3MatC2" parameters, after)

TENSORSAN_CONSTRUCTOR_HOOK(onExternal, TENSORSAN_EXTERNAL_CONSTRUCTOR, afterExternal)
TENSORSAN_CONSTRUCTOR_HOOK(onExternalOfSize, "ENS_5Size_IiEEiPvm", afterExternal)
TENSORSAN_CONSTRUCTOR_HOOK(onExternalOfArray, "EiPKiiPvPKm", afterExternal)
TENSORSAN_CONSTRUCTOR_HOOK(onExternalOfVector, "ERKSt6vectorIiSaIiEEiPvPKm", afterExternal)
TENSORSAN_CONSTRUCTOR_HOOK(onRectangle, "ERKS0_RKNS_5Rect_IiEE", afterRegion)
TENSORSAN_CONSTRUCTOR_HOOK(onRanges, "ERKS0_RKNS_5RangeES5_", afterRegion)
TENSORSAN_HEADER_HOOK(onReshape, "_ZNK2cv3Mat7reshapeEii", afterReshape)
TENSORSAN_HEADER_HOOK(onReshapeToArray, "_ZNK2cv3Mat7reshapeEiiPKi", afterReshape)
TENSORSAN_HEADER_HOOK(onReshapeToVector, "_ZNK2cv3Mat7reshapeEiRKSt6vectorIiSaIiEE", afterReshape)
TENSORSAN_HEADER_HOOK(onMatOfUMat, "_ZNK2cv4UMat6getMatENS_10AccessFlagE", afterReshape)

// The later releases have these too. fit() gives a block a new shape and type without allocating.
TENSORSAN_CONSTRUCTOR_HOOK(onExternalOfShape, "ERKNS_8MatShapeEiPvPKm", afterExternal)
TENSORSAN_CONSTRUCTOR_HOOK(onExternalOfList, "ESt16initializer_listIiEiPvPKm", afterExternal)
TENSORSAN_HEADER_HOOK(onReshapeToShape, "_ZNK2cv3Mat7reshapeEiRKNS_8MatShapeE", afterReshape)
TENSORSAN_HEADER_HOOK(onReshapeToList, "_ZNK2cv3Mat7reshapeEiSt16initializer_listIiE", afterReshape)
TENSORSAN_HEADER_HOOK(onReinterpret, "_ZNK2cv3Mat11reinterpretEi", afterReshape)
TENSORSAN_HEADER_HOOK(onFit, "_ZN2cv3Mat3fitEiii", afterReshape)
TENSORSAN_HEADER_HOOK(onFitToSize, "_ZN2cv3Mat3fitENS_5Size_IiEEi", afterReshape)
TENSORSAN_HEADER_HOOK(onFitToArray, "_ZN2cv3Mat3fitEiPKii", afterReshape)
TENSORSAN_HEADER_HOOK(onFitToVector, "_ZN2cv3Mat3fitERKSt6vectorIiSaIiEEi", afterReshape)
TENSORSAN_HEADER_HOOK(onFitToShape, "_ZN2cv3Mat3fitERKNS_8MatShapeEi", afterReshape)
TENSORSAN_HEADER_HOOK(onFitToList, "_ZN2cv3Mat3fitESt16initializer_listIiEi", afterReshape)
TENSORSAN_HEADER_HOOK(onFitToOther, "_ZN2cv3Mat11fitSameSizeERKNS_11_InputArrayEi", afterReshape)
TENSORSAN_HEADER_HOOK(onFitOutput, "_ZNK2cv12_OutputArray3fitEiPKiiibNS0_9DepthMaskE", afterFit)

}  // namespace tensorsan::opencv
