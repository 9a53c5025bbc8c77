// What --cxxflags links a program or an extension to. Linking against the runtime itself would let its hooks stand in
// for the libraries' functions, and a linker may then drop the libraries. This is initialised before any other library,
// and sees to it that the runtime and AddressSanitizer are in front.
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "runtime/core/protocol.h"
#include "runtime/link/restart.h"

extern "C" {
// The runtime comes first in the search order, and so replaces these.
void tensorsan_on_copy() {}
void tensorsan_on_failed_conversion() {}
void tensorsan_on_ubsan_report() {}
void tensorsan_set_pointer_type() {}
void tensorsan_set_report_handler() {}

/// Only the runtime has this.
[[gnu::weak]] void tensorsan_refuse(const char* module, const char* reason);
[[gnu::weak]] void __asan_init();  // NOLINT(bugprone-reserved-identifier)
}

namespace tensorsan {
namespace {

const link_map* moduleOf(void (*function)()) {
  dl_find_object found;
  return _dl_find_object(reinterpret_cast<void*>(function), &found) == 0 ? found.dlfo_link_map : nullptr;
}

bool comesBefore(const link_map* first, const link_map* second) {
  while (first != nullptr && first != second) first = first->l_next;
  return first != nullptr;
}

bool hasWrittenNothing() {
  char figures[256] = {};
  const int file = open("/proc/self/io", O_RDONLY | O_CLOEXEC);
  const bool wasRead = read(file, figures, sizeof figures - 1) > 0;
  close(file);
  return wasRead && std::string_view(figures).find("\nwchar: 0\n") != std::string_view::npos;
}

/// A pipe does not tell.
bool hasReadNoInput() {
  struct stat input{};
  return fstat(STDIN_FILENO, &input) != 0 || S_ISCHR(input.st_mode) ||
         (S_ISREG(input.st_mode) && lseek(STDIN_FILENO, 0, SEEK_CUR) == 0);
}

/// A script that is still at its imports loses nothing by starting again.
bool isPythonAtItsImports() {
  return dlsym(RTLD_DEFAULT, "Py_BytesMain") != nullptr && hasWrittenNothing() && hasReadNoInput();
}

[[gnu::constructor]] void atLoad(int /*count*/, char** arguments, char** environment) {
  const link_map* asan = moduleOf(__asan_init);
  const bool isAsanLate = asan != nullptr && !comesBefore(asan, moduleOf(sync));
  const bool hasRuntime = tensorsan_refuse != nullptr;
  if (hasRuntime && !isAsanLate) return;

  // The C library sets this when it is initialised, which is after this library, unless this one comes with dlopen().
  const bool isStarting = environ == nullptr;
  if (isStarting) environ = environment;
  const char* asanPath = asan != nullptr ? asan->l_name : "";
  if (isStarting || (!hasRuntime && isPythonAtItsImports())) {
    const std::string_view path = moduleOf(reinterpret_cast<void (*)()>(hasReadNoInput))->l_name;
    char folder[PATH_MAX] = {};
    path.copy(folder, std::min(path.rfind('/') + 1, sizeof folder - 1));
    restartWith(folder, asanPath, arguments);
  }

  constexpr const char* kModule = "code built with --cxxflags";
  char reason[PATH_MAX + 200];
  std::snprintf(reason, sizeof reason,
                "it was loaded too late; run 'LD_PRELOAD=\"%s libstdc++.so.6\" tensorsan -- PROGRAM'", asanPath);
  if (hasRuntime) return tensorsan_refuse(kModule, reason);
  dprintf(STDERR_FILENO, "tensorsan: cannot watch %s: %s\n", kModule, reason);
  _exit(kUsageStatus);
}

}  // namespace
}  // namespace tensorsan
