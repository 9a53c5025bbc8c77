#include "runtime/process/modules.h"

#include <link.h>

#include <set>
#include <string_view>
#include <vector>

#include "runtime/core/hook.h"
#include "runtime/core/large_stack.h"
#include "runtime/core/libraries.h"
#include "runtime/core/session.h"
#include "runtime/core/state.h"
#include "runtime/core/symbols.h"

namespace tensorsan {
namespace {

struct SeenModules {
  std::pmr::set<std::pair<uintptr_t, const char*>> keys{statePool()};
};

constinit std::atomic<bool> isWatchingModules = false;

bool isFirstSight(const Module& module) {
  const StateLock lock;
  return records<SeenModules>().keys.emplace(module.base, module.path).second;
}

/// Python's cv2, for one, has an OpenCV of its own, which none of the user's C++ can call.
bool isPackaged(std::string_view path) {
  return path.starts_with("/usr/lib") || path.starts_with("/lib") || path.find("-packages/") != std::string_view::npos;
}

void refuseStatic(const Library& library, const Module& module) {
  const std::string problem = "it is linked statically into " + (*module.path != '\0' ? module.path : programPath());
  if (options().allowStatic) {
    print(processTag() + "tensorsan: not watching " + library.name + ": " + problem + "\n");
  } else {
    failToAttach(library.name, problem + "; link the shared libraries, or set TENSORSAN_OPTIONS=allow_static=1");
  }
}

void inspect(const Module& module, const void* addressInModule) {
  if (const Library* library = libraryIn(module.path)) {
    markWatched();
    if (library->attach != nullptr) library->attach(module.path);
  } else if (isUserCode(addressInModule) && !isPackaged(module.path)) {
    for (const Library& each : libraries()) {
      if (holdsConstant(module, each.marker)) refuseStatic(each, module);
    }
  }
}

void inspectOnce(const void* addressInModule) {
  const Module module = moduleAround(addressInModule);
  if (module.path == nullptr || !isFirstSight(module)) return;
  const Bypass bypass;
  onLargeStack([&] { inspect(module, addressInModule); });
}

/// An address in each.
std::vector<const void*> loadedModules() {
  std::vector<const void*> headers;
  dl_iterate_phdr(
      [](dl_phdr_info* module, size_t, void* list) {
        static_cast<std::vector<const void*>*>(list)->push_back(module->dlpi_phdr);
        return 0;
      },
      &headers);
  return headers;
}

}  // namespace

/// Each of the libraries registers destructors while it is loaded. A hook on dlopen() would change what that finds,
/// since the search depends on the caller.
TENSORSAN_HOOK(int, onRegisterDestructor, "__cxa_atexit", void (*destructor)(void*), void* object, void* module) {
  if (isWatchingModules) inspectOnce(module);
  return real::onRegisterDestructor(destructor, object, module);
}

void watchModules() {
  isWatchingModules = true;
  for (const void* module : loadedModules()) inspectOnce(module);
  for (const Library& library : libraries()) {
    if (library.proveHooks != nullptr && findLoadedFile(library.mainFile) != nullptr) library.proveHooks();
  }
}

void refuseUnseenLibraries() {
  for (const void* address : loadedModules()) {
    const Module module = moduleAround(address);
    const Library* library = module.path != nullptr ? libraryIn(module.path) : nullptr;
    if (library != nullptr && isFirstSight(module))
      failToAttach(library->name, "it was opened with RTLD_DEEPBIND, which bypasses the runtime");
  }
}

}  // namespace tensorsan
