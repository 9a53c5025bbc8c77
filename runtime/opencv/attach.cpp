#include "runtime/opencv/attach.h"

#include <atomic>

#include "runtime/core/hook.h"
#include "runtime/core/libraries.h"
#include "runtime/core/session.h"
#include "runtime/core/state.h"
#include "runtime/process/sanitizer_hooks.h"

namespace tensorsan::opencv {
namespace {

constexpr const char* kName = "OpenCV";
constexpr int kNotAttached = -1;

constinit std::atomic<int> major = kNotAttached;
constinit std::atomic<void*> originalAllocate = nullptr;
constinit thread_local bool hasAllocated = false;

constinit Real<int()> version("_ZN2cv15getVersionMajorEv");
constinit Real<void***()> standardAllocator("_ZN2cv3Mat15getStdAllocatorEv");

/// Stands in for the standard MatAllocator's allocate(). Being virtual, it is reached from inside an OpenCV that binds
/// its own functions, as Ubuntu's does.
const SharedData* allocate(void* self, int dims, const int* sizes, int type, void* data, size_t* steps, int access,
                           int usage) {
  const auto original = reinterpret_cast<decltype(&allocate)>(originalAllocate.load());
  const SharedData* shared = original(self, dims, sizes, type, data, steps, access, usage);
  hasAllocated = true;
  // A program's own allocator may give the block another use without freeing it.
  if (shared == nullptr || data != nullptr || major <= 0 || Bypass::active() || isUsersCall(TENSORSAN_CALLER))
    return shared;
  if (auto view = viewOf({type, dims, shared->data, shared, sizes, nullptr}, major)) {
    packStrides(*view);
    describeBlock(*view);
  }
  return shared;
}

/// Returns what went wrong, or null.
const char* hookAllocator() {
  // Before 4.5.1 the constructors are inline, so headers that outrank an allocation would go unseen.
  constexpr const char* kConstructor = "_ZN2cv3MatC1" TENSORSAN_EXTERNAL_CONSTRUCTOR;
  if (version.find() == nullptr || version() < 4 || version() > 5 || findHidden(kConstructor) == nullptr)
    return "only versions 4.5.1 to 5.x are supported";
  if (!isHooked(kConstructor)) return "the program has a cv::Mat of its own, which hides the hooks";
  constexpr int kAfterDestructors = 2;
  const bool isPatched =
      patchTable(*standardAllocator() + kAfterDestructors, reinterpret_cast<void*>(allocate), originalAllocate);
  return isPatched ? nullptr : "its allocator's table of functions cannot be made writable";
}

void proveHooks() {
  static constinit Real<void***()> defaultAllocator("_ZN2cv3Mat19getDefaultAllocatorEv");
  static constinit Real<void(void*, int, int, int)> construct("_ZN2cv3MatC1Eiii");
  static constinit Real<void(void*)> destroy("_ZN2cv3MatD1Ev");
  const Bypass bypass;
  if (majorVersion() == 0 || defaultAllocator() != standardAllocator()) return;
  constexpr int kRows = 2, kColumns = 3;
  Mat5 largest;
  construct(&largest, kRows, kColumns, 0);
  const auto view = viewOf(fieldsOf(&largest, major), major);
  if (!hasAllocated) {
    failToAttach(kName, "the hook on its allocator does not fire");
  } else if (!view || view->sizes[0] != kRows || view->strides[0] != kColumns) {
    failToAttach(kName, "its cv::Mat is not laid out as in the releases that are supported");
  }
  destroy(&largest);
}

TENSORSAN_LIBRARY kLibrary{.name = kName,
                           .files = "libopencv_",
                           .mainFile = "libopencv_core libopencv_world",
                           .marker = "OpenCV(%s) %s:%d: error: (",
                           .attach = [](const char* /*path*/) { majorVersion(); },
                           .proveHooks = proveHooks,
                           .findOwners = findHeaders};

}  // namespace

int majorVersion() {
  if (major == kNotAttached) {
    const Bypass bypass;
    joinSanitizers();
    markWatched();
    const char* problem = hookAllocator();
    if (major.exchange(problem == nullptr ? version() : 0) == kNotAttached && problem != nullptr)
      failToAttach(kName, problem);
  }
  return major;
}

std::optional<View> readMat(const void* mat) {
  return !Bypass::active() && majorVersion() != 0 ? viewOf(fieldsOf(mat, major), major) : std::nullopt;
}

}  // namespace tensorsan::opencv
