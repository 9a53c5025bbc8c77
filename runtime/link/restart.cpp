#include "runtime/link/restart.h"

#include <alloca.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <initializer_list>
#include <string_view>

#include "runtime/core/protocol.h"

namespace tensorsan {
namespace {

using Text = std::string_view;

/// Holds the value that LD_PRELOAD had.
constexpr const char* kRestartVariable = "TENSORSAN_RESTARTED";

bool sets(Text entry, Text name) {
  return entry.starts_with(name) && entry.size() > name.size() && entry[name.size()] == '=';
}

Text valueOf(Text name) {
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (sets(*entry, name)) return *entry + name.size() + 1;
  }
  return {};
}

/// A copy of the environment, in memory that the caller provides.
class Environment {
 public:
  Environment(char** entries, size_t count, char* text)
      : entries_(entries), end_(std::copy_n(environ, count, entries)), text_(text) {}

  void set(Text name, std::initializer_list<Text> parts) {
    end_ = std::remove_if(entries_, end_, [&](const char* entry) { return sets(entry, name); });
    *end_++ = text_;
    text_ = std::ranges::copy(name, text_).out;
    *text_++ = '=';
    for (const Text part : parts) text_ = std::ranges::copy(part, text_).out;
    *text_++ = '\0';
    *end_ = nullptr;
  }

 private:
  char **entries_, **end_, *text_;
};

Text thenColon(Text list) { return list.empty() ? "" : ":"; }

/// The name that the program was started by, which becomes the process's, unless that was a script.
const char* pathToRestart(char (&buffer)[PATH_MAX]) {
  const auto* started = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  struct stat named{}, running{};
  const bool isSame = syscall(SYS_stat, started, &named) == 0 && syscall(SYS_stat, "/proc/self/exe", &running) == 0 &&
                      named.st_dev == running.st_dev && named.st_ino == running.st_ino;
  if (isSame) return started;
  buffer[std::max(0L, syscall(SYS_readlink, "/proc/self/exe", buffer, sizeof buffer - 1))] = '\0';
  return buffer;
}

}  // namespace

void restartWith(const char* folder, const char* asan, char** arguments) {
  if (valueOf(kRestartVariable).data() != nullptr) return;
  const Text preloaded = valueOf("LD_PRELOAD"), searched = valueOf("LD_LIBRARY_PATH"),
             options = valueOf("ASAN_OPTIONS");
  size_t count = 0;
  while (environ[count] != nullptr) ++count;
  constexpr size_t kAdded = 4, kFixedText = 4 * PATH_MAX;
  auto** entries = static_cast<char**>(alloca((count + kAdded + 1) * sizeof(char*)));
  Environment environment(
      entries, count, static_cast<char*>(alloca(2 * preloaded.size() + searched.size() + options.size() + kFixedText)));

  // LD_PRELOAD cannot hold a space, but the search path can.
  const bool isPlain = Text(folder).find(' ') == Text::npos;
  if (!isPlain) environment.set("LD_LIBRARY_PATH", {searched, thenColon(searched), folder});
  // AddressSanitizer looks up the function that throws exceptions at once, and an interpreter does not link it.
  environment.set("LD_PRELOAD",
                  {isPlain ? folder : "", kRuntimeFile, ":", asan, *asan != '\0' ? ":libstdc++.so.6:" : "", preloaded});
  environment.set("ASAN_OPTIONS", {kAsanDefaults, thenColon(options), options});
  environment.set(kRestartVariable, {preloaded});
  char buffer[PATH_MAX];
  syscall(SYS_execve, pathToRestart(buffer), arguments, entries);
}

bool finishRestart() {
  const char* preloaded = valueOf(kRestartVariable).data();
  if (preloaded == nullptr) return false;
  *preloaded != '\0' ? setenv("LD_PRELOAD", preloaded, 1) : unsetenv("LD_PRELOAD");
  unsetenv(kRestartVariable);
  return true;
}

}  // namespace tensorsan
