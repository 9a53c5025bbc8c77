#include "runtime/core/libraries.h"

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <string_view>

#include "runtime/core/asan.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for the ends of a section
extern "C" [[gnu::weak, gnu::visibility("hidden")]] const tensorsan::Library __start_tensorsan_libraries[];
extern "C" [[gnu::weak, gnu::visibility("hidden")]] const tensorsan::Library __stop_tensorsan_libraries[];
// NOLINTEND(bugprone-reserved-identifier)

namespace tensorsan {
namespace {

constexpr const char* kSystemFiles =
    "libc. libm. ld-linux libstdc++ libgcc_s libpthread libasan libubsan libclang_rt libgomp libomp "
    "libiomp libtbb libmkl libblas libopenblas libpython libjemalloc libtcmalloc libmimalloc";

bool nameBeginsWithAny(std::string_view path, std::string_view prefixes) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  while (!prefixes.empty()) {
    const std::string_view prefix = prefixes.substr(0, prefixes.find(' '));
    if (name.starts_with(prefix)) return true;
    prefixes.remove_prefix(std::min(prefixes.size(), prefix.size() + 1));
  }
  return false;
}

bool areInOneModule(const void* a, const void* b) { return moduleAround(a).path == moduleAround(b).path; }

bool isUsersFile(const char* path) {
  // An interpreter's frames only bury those of the user's extension.
  if (*path == '\0') return !nameBeginsWithAny(program_invocation_short_name, "python pytest");
  return !nameBeginsWithAny(path, kSystemFiles) && !isRuntimesFile(path) && !isWatchedFile(path);
}

}  // namespace

std::span<const Library> libraries() { return {__start_tensorsan_libraries, __stop_tensorsan_libraries}; }

const Library* libraryIn(const char* path) {
  const auto isIn = [&](const Library& library) { return nameBeginsWithAny(path, library.mainFile); };
  const auto found = std::ranges::find_if(libraries(), isIn);
  return found != libraries().end() ? &*found : nullptr;
}

bool isRuntimesFile(const char* path) { return nameBeginsWithAny(path, "libtensorsan. libtensorsan-"); }

bool isWatchedFile(const char* path) {
  return std::ranges::any_of(libraries(), [&](const Library& each) { return nameBeginsWithAny(path, each.files); });
}

std::string programPath() {
  std::string path(PATH_MAX, '\0');
  path.resize(std::max<ssize_t>(0, readlink("/proc/self/exe", path.data(), path.size())));
  return path;
}

const char* findLoadedFile(const char* prefixes) {
  std::pair<const char*, const char*> search(prefixes, nullptr);
  dl_iterate_phdr(
      [](dl_phdr_info* module, size_t, void* erased) -> int {
        auto& [wanted, found] = *static_cast<decltype(search)*>(erased);
        if (nameBeginsWithAny(module->dlpi_name, wanted)) found = module->dlpi_name;
        return found != nullptr;
      },
      &search);
  return search.second;
}

Module moduleAround(uintptr_t address) {
  dl_find_object found;
  if (_dl_find_object(reinterpret_cast<void*>(address), &found) != 0) return {};
  return {found.dlfo_link_map->l_name, found.dlfo_link_map->l_addr};
}

bool isInMainFile(const void* address) {
  const char* path = moduleAround(address).path;
  return path != nullptr && libraryIn(path) != nullptr;
}

bool isInRuntime(const void* address) { return areInOneModule(address, reinterpret_cast<void*>(&isInRuntime)); }

bool isInAsansModule(const void* address) {
  return underAsan() && areInOneModule(address, reinterpret_cast<void*>(__asan_locate_address));
}

bool isUserCode(const void* address) {
  const Module module = moduleAround(address);
  if (module.path == nullptr) return false;

  struct Answer {
    Module module;
    bool isUsers = false;
  };
  static constinit thread_local std::array<Answer, 13> answers{};
  Answer& answer = answers[module.base % answers.size()];
  if (module.path != answer.module.path || module.base != answer.module.base)
    answer = {module, isUsersFile(module.path)};
  return answer.isUsers;
}

}  // namespace tensorsan
