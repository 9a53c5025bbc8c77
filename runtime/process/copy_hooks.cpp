// The functions through which a program copies bytes.
#include <cstdio>

#include "runtime/core/copies.h"
#include "runtime/core/hook.h"
#include "runtime/core/libraries.h"
#include "runtime/process/signal_hooks.h"

namespace tensorsan::hooks {
namespace {

/// Runs for every copy in the process. A static AddressSanitizer is part of the program, and passes on the libraries'
/// copies too.
[[gnu::always_inline]] inline void onCopy(void* destination, const void* source, size_t bytes, const void* caller) {
  if (isUsersCall(caller) && !isInAsansModule(caller)) checkCopy(destination, source, bytes);
}

}  // namespace

TENSORSAN_HOOK(void*, onMemcpy, "memcpy", void* destination, const void* source, size_t bytes) {
  onCopy(destination, source, bytes, TENSORSAN_CALLER);
  return real::onMemcpy(destination, source, bytes);
}

TENSORSAN_HOOK(void*, onMemmove, "memmove", void* destination, const void* source, size_t bytes) {
  onCopy(destination, source, bytes, TENSORSAN_CALLER);
  return real::onMemmove(destination, source, bytes);
}

/// What memcpy becomes under _FORTIFY_SOURCE, where the compiler knows the destination's size.
TENSORSAN_HOOK(void*, onCheckedMemcpy, "__memcpy_chk", void* destination, const void* source, size_t bytes,
               size_t room) {
  onCopy(destination, source, bytes, TENSORSAN_CALLER);
  return real::onCheckedMemcpy(destination, source, bytes, room);
}

TENSORSAN_HOOK(size_t, onFileWrite, "fwrite", const void* source, size_t size, size_t count, std::FILE* file) {
  onCopy(nullptr, source, size * count, TENSORSAN_CALLER);
  touch(source, size * count, /*isWrite=*/false);
  return real::onFileWrite(source, size, count, file);
}

TENSORSAN_HOOK(void*, onStreamWrite, "_ZNSo5writeEPKcl", void* stream, const char* source, size_t bytes) {
  if (isUsersCall(TENSORSAN_CALLER)) checkCopy(nullptr, source, bytes);
  return real::onStreamWrite(stream, source, bytes);
}

}  // namespace tensorsan::hooks

extern "C" TENSORSAN_EXPORT void tensorsan_on_copy(void* destination, const void* source, size_t bytes) {
  tensorsan::checkCopy(destination, source, bytes);
}
