// Records what operator new allocates, and passes each call on to the operator that the program would have used.
#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

#include "runtime/core/hook.h"
#include "runtime/core/libraries.h"
#include "runtime/process/allocator_hooks.h"

namespace tensorsan::hooks {
namespace {

constexpr const char *kDelete = "_ZdlPv", *kDeleteArray = "_ZdaPv";

constinit Real<void*(size_t)> nextNew("_Znwm"), nextNewArray("_Znam");
constinit Real<void(void*)> nextDelete(kDelete), nextDeleteArray(kDeleteArray);

/// A C program has none to pass on to until it loads a C++ library.
bool hasNoOperators() {
  return !nextNew.findInSearchOrder() || !nextDelete.findInSearchOrder() || !nextNewArray.findInSearchOrder() ||
         !nextDeleteArray.findInSearchOrder();
}

/// libstdc++'s operators only call malloc and free, whose hooks would record each block a second time.
bool goesStraightToMalloc() {
  const auto isStandard = [](auto& next) {
    return std::strstr(moduleAround(reinterpret_cast<void*>(next.find())).path, "/libstdc++.so") != nullptr;
  };
  return askOnce<hasNoOperators>() || (isHooked("malloc") && isStandard(nextNew) && isStandard(nextDelete));
}

/// A function of the program's own must get each block when the program frees it, since it may count them.
bool mayDeferDelete() {
  return mayDeferFree() && (askOnce<goesStraightToMalloc>() ||
                            (isHooked("free") && !isUserCode(reinterpret_cast<void*>(nextDelete.find()))));
}

/// The library's array form calls the single one, which the program may have replaced.
bool mayDeferDeleteArray() {
  return askOnce<mayDeferDelete>() && isHooked(kDelete) &&
         (askOnce<hasNoOperators>() || !isUserCode(reinterpret_cast<void*>(nextDeleteArray.find())));
}

[[gnu::always_inline]] inline void* allocate(size_t size, Real<void*(size_t)>& next, bool isDirect) {
  void* block = isDirect ? allocateUnrecorded(std::max<size_t>(size, 1)) : nullptr;
  // The library's operator runs the new-handler and throws its own bad_alloc.
  return block != nullptr ? block : next(size);
}

void finishDelete(void* block) { askOnce<goesStraightToMalloc>() ? freeUnrecorded(block) : nextDelete(block); }
void finishDeleteArray(void* block) { askOnce<hasNoOperators>() ? freeUnrecorded(block) : nextDeleteArray(block); }

template <void (*Finish)(void*), bool (*MayDefer)()>
void deallocate(void* block, Allocator family) {
  if (underAsan() || block == nullptr) return Finish(block);
  void* now = release({block, family, askOnce<MayDefer>() ? Finish : nullptr});
  if (now == nullptr) return;
  const DeleterScope* scope = DeleterScope::of(block);
  if (scope == nullptr) return Finish(now);
  // The call of free() that follows from this one is not the deleter's.
  const DeleterScope inside(nullptr, scope->borrowed());
  Finish(now);
}

/// The sized forms call the unsized ones, which the program may have replaced alone.
template <const char* const& Symbol>
void deleteUnsized(void* block) {
  static constinit std::atomic<void*> first = nullptr;
  if (first.load(std::memory_order_relaxed) == nullptr) first = dlsym(RTLD_DEFAULT, Symbol);
  reinterpret_cast<void (*)(void*)>(first.load(std::memory_order_relaxed))(block);
}

}  // namespace
}  // namespace tensorsan::hooks

// The other forms end in these, or in malloc's family.
TENSORSAN_EXPORT void* operator new(size_t size) {
  using namespace tensorsan;
  using namespace hooks;
  return recorded(allocate(size, nextNew, askOnce<goesStraightToMalloc>()), size, Allocator::New, TENSORSAN_CALLER);
}

TENSORSAN_EXPORT void* operator new[](size_t size) {
  using namespace tensorsan;
  using namespace hooks;
  return recorded(allocate(size, nextNewArray, askOnce<hasNoOperators>()), size, Allocator::NewArray, TENSORSAN_CALLER);
}

TENSORSAN_EXPORT void operator delete(void* block) noexcept {
  using namespace tensorsan::hooks;
  deallocate<finishDelete, mayDeferDelete>(block, tensorsan::Allocator::New);
}

TENSORSAN_EXPORT void operator delete[](void* block) noexcept {
  using namespace tensorsan::hooks;
  deallocate<finishDeleteArray, mayDeferDeleteArray>(block, tensorsan::Allocator::NewArray);
}

TENSORSAN_EXPORT void operator delete(void* block, size_t /*size*/) noexcept {
  tensorsan::hooks::deleteUnsized<tensorsan::hooks::kDelete>(block);
}

TENSORSAN_EXPORT void operator delete[](void* block, size_t /*size*/) noexcept {
  tensorsan::hooks::deleteUnsized<tensorsan::hooks::kDeleteArray>(block);
}

// The linker sends the runtime's own allocations here, so that a program's operators never count them.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
void* __wrap__Znwm(size_t size) {
  void* block = tensorsan::hooks::allocateUnrecorded(std::max<size_t>(size, 1));
  if (block == nullptr) throw std::bad_alloc();
  return block;
}
void __wrap__ZdlPv(void* block) { tensorsan::hooks::freeUnrecorded(block); }
void __wrap__ZdlPvm(void* block, size_t /*size*/) { __wrap__ZdlPv(block); }
}
// NOLINTEND(bugprone-reserved-identifier)
