// The functions that hand out a tensor's typed pointer, for each element type and under each name they have had.
#include "runtime/core/borrows.h"
#include "runtime/core/copies.h"
#include "runtime/core/hook.h"
#include "runtime/core/libraries.h"
#include "runtime/torch/attach.h"

namespace tensorsan::torch {
namespace {

std::optional<View> readViewAt(uintptr_t tensor, uintptr_t data, const Block& memory) {
  const auto facts = readTensorAt(tensor, data, memory);
  return facts ? std::optional(facts->view) : std::nullopt;
}

[[gnu::noinline]] void* handOut(Real<void*(const Word*)>& real, const Word* tensor, const void* caller) {
  noteCall(Hook::Pointer);
  sweepScopes();
  void* data = real(tensor);
  if (isUsersCall(caller)) noteDataPointer(*tensor, data, readViewAt, caller);
  return data;
}

}  // namespace

#define TENSORSAN_POINTER_HOOK(name, symbol)                                      \
  TENSORSAN_HOOK(void*, name, "_ZNK2at10TensorBase" symbol, const Word* tensor) { \
    return handOut(real::name, tensor, TENSORSAN_CALLER);                         \
  }

// From LibTorch 2.3 to 2.10, const_data_ptr() has a second template parameter.
#define TENSORSAN_POINTER_HOOKS(Type, code)                                          \
  TENSORSAN_POINTER_HOOK(on##Type, "8data_ptrI" code "EEPT_v")                       \
  TENSORSAN_POINTER_HOOK(onMutable##Type, "16mutable_data_ptrI" code "EEPT_v")       \
  TENSORSAN_POINTER_HOOK(onConst##Type, "14const_data_ptrI" code "EEPKT_v")          \
  TENSORSAN_POINTER_HOOK(onConstOfConst##Type, "14const_data_ptrIK" code "EEPKT_v")  \
  TENSORSAN_POINTER_HOOK(onOlderConst##Type, "14const_data_ptrI" code "Li0EEEPKT_v") \
  TENSORSAN_POINTER_HOOK(onOlderConstOfConst##Type, "14const_data_ptrIK" code "Li0EEEPKNSt12remove_constIT_E4typeEv")

// Clang 18 and later spell that parameter's type too.
#define TENSORSAN_BUILT_IN_POINTER_HOOKS(Type, code) \
  TENSORSAN_POINTER_HOOKS(Type, code)                \
  TENSORSAN_POINTER_HOOK(onClangsConst##Type,        \
                         "14const_data_ptrI" code "TnNSt9enable_ifIXntsr3stdE10is_const_vIT_EEiE4typeELi0EEEPKS3_v")

TENSORSAN_BUILT_IN_POINTER_HOOKS(Bool, "b")
TENSORSAN_BUILT_IN_POINTER_HOOKS(Char, "a")
TENSORSAN_BUILT_IN_POINTER_HOOKS(Byte, "h")
TENSORSAN_BUILT_IN_POINTER_HOOKS(Short, "s")
TENSORSAN_BUILT_IN_POINTER_HOOKS(UInt16, "t")
TENSORSAN_BUILT_IN_POINTER_HOOKS(Int, "i")
TENSORSAN_BUILT_IN_POINTER_HOOKS(UInt32, "j")
TENSORSAN_BUILT_IN_POINTER_HOOKS(Long, "l")
TENSORSAN_BUILT_IN_POINTER_HOOKS(UInt64, "m")
TENSORSAN_BUILT_IN_POINTER_HOOKS(Float, "f")
TENSORSAN_BUILT_IN_POINTER_HOOKS(Double, "d")
TENSORSAN_POINTER_HOOKS(Half, "N3c104HalfE")
TENSORSAN_POINTER_HOOKS(BFloat16, "N3c108BFloat16E")
TENSORSAN_POINTER_HOOKS(ComplexHalf, "N3c107complexINS2_4HalfEEE")
TENSORSAN_POINTER_HOOKS(ComplexBFloat16, "N3c107complexINS2_8BFloat16EEE")
TENSORSAN_POINTER_HOOKS(ComplexFloat, "N3c107complexIfEE")
TENSORSAN_POINTER_HOOKS(ComplexDouble, "N3c107complexIdEE")
TENSORSAN_POINTER_HOOKS(Float8E5M2, "N3c1011Float8_e5m2E")
TENSORSAN_POINTER_HOOKS(Float8E4M3Fn, "N3c1013Float8_e4m3fnE")
TENSORSAN_POINTER_HOOKS(Float8E8M0Fnu, "N3c1014Float8_e8m0fnuE")
TENSORSAN_POINTER_HOOKS(Float8E4M3Fnuz, "N3c1015Float8_e4m3fnuzE")
TENSORSAN_POINTER_HOOKS(Float8E5M2Fnuz, "N3c1015Float8_e5m2fnuzE")
TENSORSAN_POINTER_HOOKS(QInt8, "N3c105qint8E")
TENSORSAN_POINTER_HOOKS(QUInt8, "N3c106quint8E")
TENSORSAN_POINTER_HOOKS(QInt32, "N3c106qint32E")
TENSORSAN_POINTER_HOOKS(QUInt4x2, "N3c108quint4x2E")
TENSORSAN_POINTER_HOOKS(QUInt2x4, "N3c108quint2x4E")

bool knowsConstDataPointer() {
  return real::onMutableFloat.find() == nullptr || real::onConstFloat.find() != nullptr ||
         real::onOlderConstFloat.find() != nullptr || real::onClangsConstFloat.find() != nullptr;
}

}  // namespace tensorsan::torch
