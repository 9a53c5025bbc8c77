// The calls in which OpenCV reads a Mat, whose memory may have died.
#include <initializer_list>

#include "runtime/core/hook.h"
#include "runtime/core/release.h"
#include "runtime/opencv/attach.h"

namespace tensorsan::opencv {

/// Comes back in both of the registers that a function's result may use.
struct AnyResult {
  Word integer;
  double real;
};

namespace {

/// Only the outermost of OpenCV's calls is checked, so that one use gets one report.
class Reading {
 public:
  explicit Reading(const void* mat) {
    if (depth_++ != 0 || !mayHaveDeadHeaders()) return;
    if (const auto view = readMat(mat); view && isExternal(mat)) checkHeaderUse(*view);
  }
  ~Reading() { --depth_; }
  Reading(const Reading&) = delete;
  Reading& operator=(const Reading&) = delete;

 private:
  static inline constinit thread_local int depth_ = 0;
};

void checkArgument(Word argument) {
  const auto& array = *static_cast<const InputArray*>(argument);
  if ((array.flags & InputArray::kKindMask) == InputArray::kMat && (array.flags & InputArray::kRead) != 0) {
    const Reading reading(array.object);
  }
}

}  // namespace

/// Each of OpenCV's functions asks this of its arguments.
TENSORSAN_HOOK(int, onArgument, "_ZNK2cv11_InputArray4kindEv", Word array) {
  checkArgument(array);
  return real::onArgument(array);
}

TENSORSAN_HOOK(Returned, onClone, "_ZNK2cv3Mat5cloneEv", Word mat) {
  const Reading reading(mat);
  return real::onClone(mat);
}

TENSORSAN_HOOK(void, onCopyTo, "_ZNK2cv3Mat6copyToERKNS_12_OutputArrayE", Word mat, Word to) {
  const Reading reading(mat);
  real::onCopyTo(mat, to);
}

TENSORSAN_HOOK(void, onConvertTo, "_ZNK2cv3Mat9convertToERKNS_12_OutputArrayEidd", Word mat, Word to, int type,
               double scale, double shift) {
  const Reading reading(mat);
  real::onConvertTo(mat, to, type, scale, shift);
}

// Where the core library binds its own functions, as on Ubuntu, its calls of kind() bypass the hook above. So its
// common functions have hooks too. The last arguments name the words that are inputs: a Scalar result takes up `a`.
#define TENSORSAN_CORE_HOOK(name, symbol, ...)                                                                         \
  TENSORSAN_HOOK(AnyResult, name, "_ZN2cv" symbol, Word a, Word b, Word c, Word d, Word e, Word f, double x, double y, \
                 double z, StackArguments rest) {                                                                      \
    for (const Word input : {__VA_ARGS__}) checkArgument(input);                                                       \
    return real::name(a, b, c, d, e, f, x, y, z, rest);                                                                \
  }
#define INPUT "ERKNS_11_InputArrayE"
#define OUTPUT "RKNS_12_OutputArrayE"
TENSORSAN_CORE_HOOK(onSum, "3sum" INPUT, b)
TENSORSAN_CORE_HOOK(onMean, "4mean" INPUT "S2_", b)
TENSORSAN_CORE_HOOK(onDeviation, "10meanStdDev" INPUT OUTPUT "S5_S2_", a)
TENSORSAN_CORE_HOOK(onNorm, "4norm" INPUT "iS2_", a)
TENSORSAN_CORE_HOOK(onDistance, "4norm" INPUT "S2_iS2_", a, b)
TENSORSAN_CORE_HOOK(onCountNonZero, "12countNonZero" INPUT, a)
TENSORSAN_CORE_HOOK(onFindNonZero, "11findNonZero" INPUT OUTPUT, a)
TENSORSAN_CORE_HOOK(onMinMaxLoc, "9minMaxLoc" INPUT "PdS3_PNS_6Point_IiEES6_S2_", a)
TENSORSAN_CORE_HOOK(onMinMaxIdx, "9minMaxIdx" INPUT "PdS3_PiS4_S2_", a)
TENSORSAN_CORE_HOOK(onReduce, "6reduce" INPUT OUTPUT "iii", a)
TENSORSAN_CORE_HOOK(onNormalize, "9normalize" INPUT "RKNS_17_InputOutputArrayEddiiS2_", a)
TENSORSAN_CORE_HOOK(onSplit, "5split" INPUT OUTPUT, a)
TENSORSAN_CORE_HOOK(onExtractChannel, "14extractChannel" INPUT OUTPUT "i", a)
TENSORSAN_CORE_HOOK(onFlip, "4flip" INPUT OUTPUT "i", a)
TENSORSAN_CORE_HOOK(onRotate, "6rotate" INPUT OUTPUT "i", a)
TENSORSAN_CORE_HOOK(onTranspose, "9transpose" INPUT OUTPUT, a)
TENSORSAN_CORE_HOOK(onBorder, "14copyMakeBorder" INPUT OUTPUT "iiiiiRKNS_7Scalar_IdEE", a)
TENSORSAN_CORE_HOOK(onBeside, "7hconcat" INPUT "S2_" OUTPUT, a, b)
TENSORSAN_CORE_HOOK(onBelow, "7vconcat" INPUT "S2_" OUTPUT, a, b)
TENSORSAN_CORE_HOOK(onScaleAbs, "15convertScaleAbs" INPUT OUTPUT "dd", a)
TENSORSAN_CORE_HOOK(onLookUp, "3LUT" INPUT "S2_" OUTPUT, a, b)
TENSORSAN_CORE_HOOK(onAdd, "3add" INPUT "S2_" OUTPUT "S2_i", a, b)
TENSORSAN_CORE_HOOK(onSubtract, "8subtract" INPUT "S2_" OUTPUT "S2_i", a, b)
TENSORSAN_CORE_HOOK(onMultiply, "8multiply" INPUT "S2_" OUTPUT "di", a, b)
TENSORSAN_CORE_HOOK(onDivide, "6divide" INPUT "S2_" OUTPUT "di", a, b)
TENSORSAN_CORE_HOOK(onBlend, "11addWeighted" INPUT "dS2_dd" OUTPUT "i", a, b)
TENSORSAN_CORE_HOOK(onDifference, "7absdiff" INPUT "S2_" OUTPUT, a, b)
TENSORSAN_CORE_HOOK(onCompare, "7compare" INPUT "S2_" OUTPUT "i", a, b)
TENSORSAN_CORE_HOOK(onInRange, "7inRange" INPUT "S2_S2_" OUTPUT, a)
TENSORSAN_CORE_HOOK(onAnd, "11bitwise_and" INPUT "S2_" OUTPUT "S2_", a, b)
TENSORSAN_CORE_HOOK(onOr, "10bitwise_or" INPUT "S2_" OUTPUT "S2_", a, b)
TENSORSAN_CORE_HOOK(onNot, "11bitwise_not" INPUT OUTPUT "S2_", a)
TENSORSAN_CORE_HOOK(onExp, "3exp" INPUT OUTPUT, a)
TENSORSAN_CORE_HOOK(onProduct, "4gemm" INPUT "S2_dS2_d" OUTPUT "i", a, b)

}  // namespace tensorsan::opencv
