#include "runtime/torch/shape_hooks.h"

#include "runtime/core/asan.h"
#include "runtime/core/check_view.h"
#include "runtime/core/hook.h"
#include "runtime/core/libraries.h"
#include "runtime/core/recent_frees.h"
#include "runtime/core/reshapes.h"
#include "runtime/core/state.h"
#include "runtime/torch/attach.h"

namespace tensorsan::torch {

namespace {

void checkList(Word first, Word count, const void* caller) {
  if (count != nullptr && isUsersCall(caller) && !Bypass::active()) checkShape(first);
}

void afterReshape(Word tensor, const Returned& result, const void* caller) {
  if (!hasWrappedPicture() || !isUsersCall(caller) || Bypass::active()) return;
  const auto from = readTensor(*static_cast<const Word*>(tensor)), to = readTensor(result.firstWord);
  if (from && to) checkReshape(from->view, to->view);
}

}  // namespace

void checkShape(const void* firstSize) {
  const auto address = reinterpret_cast<uintptr_t>(firstSize);
  if (address == 0) return;
  const bool isDead = isOnThisStack(address) ? isPoisoned(address) : isKnownDead(address) || isInHeldObject(address);
  if (isDead) reportDanglingShape();
}

// One signature passes on every argument register. A list is two words, its start and its length: `a` and `b` for a
// function that makes a tensor, and `b` and `c` for one that takes a tensor first.
#define TENSORSAN_SHAPE_HOOK(name, symbol, before)                                                                 \
  TENSORSAN_HOOK(Returned, name, "_ZN2at4_ops" symbol, Word a, Word b, Word c, Word d, Word e, double x, double y, \
                 StackArguments rest) {                                                                            \
    const auto check = [caller = TENSORSAN_CALLER](Word first, Word count) { checkList(first, count, caller); };   \
    before;                                                                                                        \
    return real::name(a, b, c, d, e, x, y, rest);                                                                  \
  }

#define TENSORSAN_RESHAPE_HOOK(name, symbol)                                                  \
  TENSORSAN_HOOK(Returned, name, "_ZN2at4_ops" symbol, Word tensor, Word first, Word count) { \
    checkList(first, count, TENSORSAN_CALLER);                                                \
    Returned result = real::name(tensor, first, count);                                       \
    afterReshape(tensor, result, TENSORSAN_CALLER);                                           \
    return result;                                                                            \
  }

// clang-format off
#define SIZES "4callEN3c108ArrayRefINS2_6SymIntEEE"
#define TENSOR_AND_SIZES "4callERKNS_6TensorEN3c108ArrayRefINS5_6SymIntEEE"
// The names differ by whether optional is c10's, as in LibTorch 1, or the standard one.
#define OPTIONS_1 "NS2_8optionalINS2_10ScalarTypeEEENS6_INS2_6LayoutEEENS6_INS2_6DeviceEEENS6_IbEE"
#define OPTIONS_2 "St8optionalINS2_10ScalarTypeEES6_INS2_6LayoutEES6_INS2_6DeviceEES6_IbE"

TENSORSAN_RESHAPE_HOOK(onView, "4view" TENSOR_AND_SIZES)
TENSORSAN_RESHAPE_HOOK(onReshape, "7reshape" TENSOR_AND_SIZES)
TENSORSAN_SHAPE_HOOK(onPermute, "7permute4callERKNS_6TensorEN3c108ArrayRefIlEE", check(b, c))
TENSORSAN_SHAPE_HOOK(onRepeat, "6repeat" TENSOR_AND_SIZES, check(b, c))
TENSORSAN_SHAPE_HOOK(onPool, "19adaptive_avg_pool2d" TENSOR_AND_SIZES, check(b, c))
TENSORSAN_SHAPE_HOOK(onNearest1, "18upsample_nearest2d" TENSOR_AND_SIZES "NS5_8optionalIdEESA_", check(b, c))
TENSORSAN_SHAPE_HOOK(onNearest2, "18upsample_nearest2d" TENSOR_AND_SIZES "St8optionalIdESA_", check(b, c))
TENSORSAN_SHAPE_HOOK(onBilinear1, "19upsample_bilinear2d" TENSOR_AND_SIZES "bNS5_8optionalIdEESA_", check(b, c))
TENSORSAN_SHAPE_HOOK(onBilinear2, "19upsample_bilinear2d" TENSOR_AND_SIZES "bSt8optionalIdESA_", check(b, c))
TENSORSAN_SHAPE_HOOK(onZeros1, "5zeros" SIZES OPTIONS_1, check(a, b))
TENSORSAN_SHAPE_HOOK(onZeros2, "5zeros" SIZES OPTIONS_2, check(a, b))
TENSORSAN_SHAPE_HOOK(onOnes1, "4ones" SIZES OPTIONS_1, check(a, b))
TENSORSAN_SHAPE_HOOK(onOnes2, "4ones" SIZES OPTIONS_2, check(a, b))
TENSORSAN_SHAPE_HOOK(onEmpty1, "19empty_memory_format" SIZES OPTIONS_1 "NS6_INS2_12MemoryFormatEEE", check(a, b))
TENSORSAN_SHAPE_HOOK(onEmpty2, "19empty_memory_format" SIZES OPTIONS_2 "S6_INS2_12MemoryFormatEE", check(a, b))
TENSORSAN_SHAPE_HOOK(onStrided1, "13empty_strided" SIZES "S5_" OPTIONS_1, check(a, b); check(c, d))
TENSORSAN_SHAPE_HOOK(onStrided2, "13empty_strided" SIZES "S5_" OPTIONS_2, check(a, b); check(c, d))
// clang-format on

}  // namespace tensorsan::torch
