#include "runtime/core/helper.h"

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "runtime/core/large_stack.h"
#include "runtime/core/libraries.h"
#include "runtime/core/state.h"

// A child that is cloned with no exit signal raises no SIGCHLD, and wait() ignores it. Calling exec would make it an
// ordinary child again, so it only starts the helper, and copies the answer into the memory that it shares with us.

namespace tensorsan {
namespace {

constexpr size_t kStackBytes = size_t{256} << 10, kAnswerBytes = size_t{4} << 20;

struct Errand {
  char* const* arguments;
  char* const* environment;
  char* answer;
  posix_spawnattr_t attributes{};
  size_t length = 0;
  int error = 0;
};

/// The program's own libraries must not be loaded into the helper.
std::vector<char*> helperEnvironment() {
  std::vector<char*> variables;
  for (char** variable = environ; variable != nullptr && *variable != nullptr; ++variable) {
    const std::string_view text = *variable;
    if (!text.starts_with("LD_PRELOAD=") && !text.starts_with("LD_LIBRARY_PATH=")) variables.push_back(*variable);
  }
  variables.push_back(nullptr);
  return variables;
}

/// Has copies of the program's descriptors and signal actions, so it may change them.
int runErrand(void* erased) {
  Errand& errand = *static_cast<Errand*>(erased);
  closefrom(STDERR_FILENO + 1);
  close(STDIN_FILENO);
  close(STDOUT_FILENO);
  pid_t helper = 0;
  // These take the two numbers that were just closed.
  if (open("/dev/null", O_RDONLY) < 0 || memfd_create("tensorsan", 0) < 0) return errand.error = errno;
  errand.error =
      posix_spawn(&helper, errand.arguments[0], nullptr, &errand.attributes, errand.arguments, errand.environment);
  if (errand.error != 0) return 1;
  waitpid(helper, nullptr, 0);
  errand.length = std::max<ssize_t>(0, pread(STDOUT_FILENO, errand.answer, kAnswerBytes, 0));
  return 0;
}

HelperResult runThroughClone(std::vector<std::string>& arguments) {
  std::string program = runtimeFolder() + "../../bin/tensorsan";
  std::vector<char*> argv = {program.data()};
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);
  const std::vector<char*> environment = helperEnvironment();
  auto* pages = static_cast<char*>(mapPages(kStackBytes + kAnswerBytes, PROT_READ | PROT_WRITE));
  if (pages == nullptr) return {false, "cannot run " + program + ": out of memory"};

  Errand errand{argv.data(), environment.data(), pages + kStackBytes};
  sigset_t all, none, previous;
  sigfillset(&all);
  sigemptyset(&none);
  posix_spawnattr_init(&errand.attributes);
  posix_spawnattr_setsigdefault(&errand.attributes, &all);
  posix_spawnattr_setsigmask(&errand.attributes, &none);
  // In a session of its own, it is spared the signals that the program sends to its group.
  posix_spawnattr_setflags(&errand.attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSID);

  // None of the program's handlers may run in the clone.
  constexpr size_t kKernelSetBytes = 8;
  syscall(SYS_rt_sigprocmask, SIG_SETMASK, &all, &previous, kKernelSetBytes);
  const pid_t child = clone(runErrand, pages + kStackBytes, CLONE_VM | CLONE_VFORK, &errand);
  if (child < 0) errand.error = errno;
  if (child > 0) waitpid(child, nullptr, __WCLONE);
  syscall(SYS_rt_sigprocmask, SIG_SETMASK, &previous, nullptr, kKernelSetBytes);
  posix_spawnattr_destroy(&errand.attributes);
  const std::string output(errand.answer, errand.length);
  unmapPages(pages, kStackBytes + kAnswerBytes);

  if (errand.error != 0) return {false, "cannot run " + program + ": " + std::strerror(errand.error)};
  if (output.empty()) return {false, program + " gave no answer"};
  return {output[0] == '+', output.substr(1)};
}

}  // namespace

std::string runtimeFolder() {
  char resolved[PATH_MAX];
  const char* loaded = moduleAround(reinterpret_cast<void*>(&runHelper)).path;
  const std::string_view path = realpath(loaded, resolved) != nullptr ? resolved : loaded;
  return std::string(path.substr(0, path.rfind('/') + 1));
}

std::string spellFrame(uintptr_t address) {
  const Module module = moduleAround(address);
  char offset[16];
  char* end = std::to_chars(offset, std::end(offset), address - module.base, 16).ptr;
  return std::string(offset, end) + " " + (*module.path != '\0' ? module.path : programPath());
}

HelperResult runHelper(std::vector<std::string> arguments) {
  const Bypass bypass;
  int cancellation = 0;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
  HelperResult result;
  onLargeStack([&] { result = runThroughClone(arguments); });
  pthread_setcancelstate(cancellation, nullptr);
  return result;
}

}  // namespace tensorsan
