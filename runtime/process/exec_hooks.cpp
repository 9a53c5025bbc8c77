#include "runtime/process/exec_hooks.h"

#include <alloca.h>
#include <spawn.h>
#include <unistd.h>

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <span>
#include <string>
#include <vector>

#include "runtime/core/hook.h"
#include "runtime/core/libraries.h"
#include "runtime/core/session.h"
#include "runtime/core/state.h"

// These hooks may run in a child of vfork, so they allocate on the stack alone.

namespace tensorsan::hooks {
namespace {

using Strings = char* const*;

struct Variable {
  std::string name, value;
  bool isList;  ///< The value goes in front of whatever the launcher has set. Otherwise the launcher's stands.

  bool isSetBy(std::string_view entry) const { return entry.starts_with(name) && entry.substr(name.size(), 1) == "="; }
  bool isMetBy(std::string_view entry) const { return !isList || entry.find(value) != std::string_view::npos; }
};

constinit const std::vector<Variable>* needed = nullptr;

std::span<char* const> listOf(Strings strings) {
  size_t count = 0;
  while (strings != nullptr && strings[count] != nullptr) ++count;
  return {strings, count};
}

/// Calls `start` with `environment`, or with a copy that has what it lacks.
template <typename Start>
auto withRuntime(Strings environment, const Start& start) {
  if (needed == nullptr || Bypass::active()) return start(environment);
  const auto given = listOf(environment);
  auto** mended = static_cast<char**>(alloca((given.size() + needed->size() + 1) * sizeof(char*)));
  char** end = std::ranges::copy(given, mended).out;
  for (const Variable& variable : *needed) {
    char** entry = std::find_if(mended, end, [&](const char* each) { return variable.isSetBy(each); });
    if (entry != end && variable.isMetBy(*entry)) continue;
    const std::string_view rest = entry != end ? *entry + variable.name.size() + 1 : "";
    char* text = static_cast<char*>(alloca(variable.name.size() + variable.value.size() + rest.size() + sizeof "=:"));
    *(entry != end ? entry : end++) = text;
    for (const std::string_view part :
         std::initializer_list<std::string_view>{variable.name, "=", variable.value, rest.empty() ? "" : ":", rest}) {
      text = std::ranges::copy(part, text).out;
    }
    *text = '\0';
  }
  *end = nullptr;
  return start(mended);
}

/// Calls `start` with the arguments up to the null one. `rest` is then past that.
template <typename Start>
int withArguments(const char* first, va_list rest, const Start& start) {
  va_list counted;
  va_copy(counted, rest);
  size_t count = 1;
  for (const char* next = first; next != nullptr; next = va_arg(counted, char*)) ++count;
  va_end(counted);
  auto** arguments = static_cast<char**>(alloca(count * sizeof(char*)));
  for (size_t i = 0; i < count; ++i) arguments[i] = i == 0 ? const_cast<char*>(first) : va_arg(rest, char*);
  return start(arguments);
}

std::string quotedForShell(std::string_view text) {
  std::string quoted = "'";
  for (const char each : text) quoted += each == '\'' ? std::string_view("'\\''") : std::string_view(&each, 1);
  return quoted + "'";
}

/// system() and popen() start their shell inside the C library, with this process's environment. If that lacks
/// something, the shell is told to start another.
std::string watchedCommand(const char* command) {
  const std::string settings = withRuntime(environ, [](Strings mended) {
    std::string changed;
    const auto own = listOf(environ);
    for (const char* entry : listOf(mended)) {
      if (std::ranges::find(own, entry) == own.end()) changed += " " + quotedForShell(entry);
    }
    return changed;
  });
  return settings.empty() ? command : "export" + settings + "; exec /bin/sh -c " + quotedForShell(command) + " sh";
}

}  // namespace

TENSORSAN_HOOK(int, onExec, "execve", const char* path, Strings arguments, Strings environment) {
  return withRuntime(environment, [&](Strings mended) { return real::onExec(path, arguments, mended); });
}

TENSORSAN_HOOK(int, onExecOnPath, "execvpe", const char* name, Strings arguments, Strings environment) {
  return withRuntime(environment, [&](Strings mended) { return real::onExecOnPath(name, arguments, mended); });
}

TENSORSAN_HOOK(int, onExecFile, "fexecve", int file, Strings arguments, Strings environment) {
  return withRuntime(environment, [&](Strings mended) { return real::onExecFile(file, arguments, mended); });
}

TENSORSAN_HOOK(int, onExecAt, "execveat", int folder, const char* path, Strings arguments, Strings environment,
               int flags) {
  return withRuntime(environment,
                     [&](Strings mended) { return real::onExecAt(folder, path, arguments, mended, flags); });
}

#define TENSORSAN_SPAWN_HOOK(name, symbol)                                                                             \
  TENSORSAN_HOOK(int, name, symbol, pid_t* child, const char* path, const void* actions, const void* attributes,       \
                 Strings arguments, Strings environment) {                                                             \
    return withRuntime(                                                                                                \
        environment, [&](Strings mended) { return real::name(child, path, actions, attributes, arguments, mended); }); \
  }
TENSORSAN_SPAWN_HOOK(onSpawn, "posix_spawn")
TENSORSAN_SPAWN_HOOK(onSpawnOnPath, "posix_spawnp")

TENSORSAN_HOOK(int, onSystem, "system", const char* command) {
  return real::onSystem(command != nullptr ? watchedCommand(command).c_str() : nullptr);
}

TENSORSAN_HOOK(std::FILE*, onPipe, "popen", const char* command, const char* mode) {
  return real::onPipe(watchedCommand(command).c_str(), mode);
}

// The C library's other forms call its own execve directly.
TENSORSAN_EXPORT int onExecv(const char* path, Strings arguments) asm("execv");
int onExecv(const char* path, Strings arguments) { return onExec(path, arguments, environ); }

TENSORSAN_EXPORT int onExecvp(const char* name, Strings arguments) asm("execvp");
int onExecvp(const char* name, Strings arguments) { return onExecOnPath(name, arguments, environ); }

#define TENSORSAN_LIST_HOOK(name, symbol, exec, environment)                                                  \
  TENSORSAN_EXPORT int name(const char* path, const char* first, ...) asm(symbol);                            \
  int name(const char* path, const char* first, ...) {                                                        \
    va_list rest;                                                                                             \
    va_start(rest, first);                                                                                    \
    const int result = withArguments(first, rest, [&](Strings all) { return exec(path, all, environment); }); \
    va_end(rest);                                                                                             \
    return result;                                                                                            \
  }
TENSORSAN_LIST_HOOK(onExecl, "execl", onExec, environ)
TENSORSAN_LIST_HOOK(onExeclp, "execlp", onExecOnPath, environ)
TENSORSAN_LIST_HOOK(onExecle, "execle", onExec, va_arg(rest, Strings))

}  // namespace tensorsan::hooks

void tensorsan::watchChildren() {
  using namespace hooks;
  if (runnersFolder().empty()) return;
  needed = new std::vector<Variable>{{"LD_PRELOAD", moduleAround(reinterpret_cast<void*>(&watchChildren)).path, true},
                                     {"ASAN_OPTIONS", kAsanDefaults, true},
                                     {kOptionsVariable, spell(options()), false},
                                     {kSessionVariable, runnersFolder(), false}};
}
