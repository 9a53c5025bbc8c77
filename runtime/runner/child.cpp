#include "runtime/runner/child.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <tuple>

#include "runtime/runner/group_witness.h"

namespace tensorsan {
namespace {

/// Those that are passed on, and SIGCHLD. The runner stops and goes on with its group, like any job.
sigset_t awaitedSignals() {
  sigset_t awaited;
  sigemptyset(&awaited);
  for (const int signal : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGABRT, SIGWINCH})
    sigaddset(&awaited, signal);
  for (int signal = SIGRTMIN; signal <= SIGRTMAX; ++signal) sigaddset(&awaited, signal);
  return awaited;
}

/// Not posix_spawn(), which cannot tie the child's life to ours. `prepare` runs in the child.
llvm::Expected<pid_t> start(char* const* arguments, llvm::function_ref<void()> prepare) {
  int failure[2];
  if (pipe2(failure, O_CLOEXEC) != 0) return llvm::errorCodeToError(llvm::errnoAsErrorCode());
  const pid_t runner = getpid(), child = fork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prepare();
    if (getppid() == runner) execvp(arguments[0], arguments);
    std::ignore = write(failure[1], &errno, sizeof errno);
    _exit(EXIT_FAILURE);
  }
  int error = errno;
  close(failure[1]);
  const bool hasFailed = child < 0 || read(failure[0], &error, sizeof error) > 0;
  close(failure[0]);
  if (!hasFailed) return child;
  return llvm::createStringError("cannot run '" + llvm::Twine(arguments[0]) + "': " + std::strerror(error));
}

}  // namespace

llvm::Expected<int> runChild(char* const* arguments, bool outputToStandardError) {
  const sigset_t awaited = awaitedSignals();
  sigset_t original;
  sigprocmask(SIG_BLOCK, &awaited, &original);
  const auto originalAction = std::signal(SIGCHLD, SIG_DFL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  auto child = start(arguments, [&] {
    if (outputToStandardError) dup2(STDERR_FILENO, STDOUT_FILENO);
    std::signal(SIGCHLD, originalAction);
    sigprocmask(SIG_SETMASK, &original, nullptr);
  });
  if (!child) return child.takeError();

  const GroupWitness witness;
  for (;;) {
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == *child) return status;
    }
    siginfo_t info;
    const int signal = sigwaitinfo(&awaited, &info);
    if (signal <= 0 || signal == SIGCHLD) continue;
    const bool hasReachedChild = witness.alsoGot(signal) && getpgid(*child) == getpgrp();
    if (!hasReachedChild && info.si_pid != *child) kill(*child, signal);
  }
}

bool awaitOrphans(std::chrono::seconds patience) {
  using Clock = std::chrono::steady_clock;
  const sigset_t awaited = awaitedSignals();
  const Clock::time_point deadline = Clock::now() + patience;
  for (pid_t ended = 0; (ended = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
    if (ended > 0) continue;
    const timespec oneSecond{1, 0};
    const int signal = Clock::now() < deadline ? sigtimedwait(&awaited, nullptr, &oneSecond) : 0;
    if (signal >= 0 && signal != SIGCHLD && signal != SIGWINCH) return false;
  }
  return true;
}

int endLike(int waitStatus) {
  if (!WIFSIGNALED(waitStatus)) return WEXITSTATUS(waitStatus);
  const int signal = WTERMSIG(waitStatus);
  // The core file, if any, is the program's.
  const rlimit none{};
  setrlimit(RLIMIT_CORE, &none);
  std::signal(signal, SIG_DFL);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  sigprocmask(SIG_UNBLOCK, &only, nullptr);
  raise(signal);
  constexpr int kShellsBase = 128;
  return kShellsBase + signal;
}

}  // namespace tensorsan
