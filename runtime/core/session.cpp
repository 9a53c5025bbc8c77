#include "runtime/core/session.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "runtime/core/helper.h"
#include "runtime/core/recent_frees.h"
#include "runtime/core/state.h"

namespace tensorsan {
namespace {

struct Session {
  Options options;
  std::string folder;
  Counters* counters = nullptr;
  pid_t firstProcess = getpid();  ///< Without a runner, it answers for the processes that it forks.
};

constinit std::atomic<const Session*> startedSession = nullptr;
constinit std::atomic<bool> wasMarked = false;
constinit std::atomic<pid_t> reportingProcess = 0, failingProcess = 0;

void writeAll(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return;
    if (written > 0) bytes.remove_prefix(written);
  }
}

bool append(const std::string& path, std::string_view bytes) {
  const int file = open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
  if (file < 0) return false;
  writeAll(file, bytes);
  close(file);
  return true;
}

[[noreturn]] void refuse(const std::string& problem) {
  writeAll(STDERR_FILENO, "tensorsan: " + problem + "\n");
  _exit(kUsageStatus);
}

Session* start() {
  const Bypass bypass;
  auto* session = new Session;
  const char* folder = std::getenv(kSessionVariable);
  const int file = folder == nullptr ? -1 : open((folder + std::string(kCountersFile)).c_str(), O_RDWR | O_CLOEXEC);
  void* shared =
      mmap(nullptr, sizeof(Counters), PROT_READ | PROT_WRITE, MAP_SHARED | (file < 0 ? MAP_ANONYMOUS : 0), file, 0);
  if (shared == MAP_FAILED) refuse("cannot map the run's counters");
  session->counters = static_cast<Counters*>(shared);
  if (file >= 0) {
    session->folder = folder;
    close(file);
  }

  const char* text = std::getenv(kOptionsVariable);
  std::string problem = parseOptions(text != nullptr ? text : "", session->options);
  // A runner has checked the file already.
  if (problem.empty() && file < 0 && !session->options.suppressions.empty()) {
    const HelperResult result = runHelper({kCheckSuppressionsCommand, session->options.suppressions});
    if (!result.succeeded) problem = result.output;
  }
  if (!problem.empty()) {
    ++session->counters->failedProcesses;
    refuse(kOptionsVariable + (": " + problem));
  }
  pthread_atfork(StateLock::acquire, StateLock::release, StateLock::release);
  startedSession = session;
  return session;
}

const Session& session() {
  static const Session* const instance = start();
  return *instance;
}

}  // namespace

const Options& options() { return session().options; }
Counters& counters() { return *session().counters; }

void markWatched() {
  if (isWatched() || wasMarked.exchange(true)) return;
  ++counters().watchedProcesses;
  startHoldingFrees();
}

bool isWatched() { return wasMarked.load(std::memory_order_relaxed); }

const std::string& runnersFolder() { return session().folder; }

void failToAttach(std::string_view library, std::string_view reason) {
  if (failingProcess.exchange(getpid()) != getpid()) ++counters().failedProcesses;
  writeAll(STDERR_FILENO,
           processTag() + "tensorsan: cannot watch " + std::string(library) + ": " + std::string(reason) + "\n");
}

void appendToSession(const char* file, std::string_view bytes) {
  if (!session().folder.empty()) append(session().folder + file, bytes);
}

void print(std::string_view text) {
  const std::string& log = options().logPath;
  if (log.empty() || !append(log + "." + std::to_string(getpid()), text)) writeAll(STDERR_FILENO, text);
}

std::string processTag() { return "==" + std::to_string(getpid()) + "=="; }

void noteReportInThisProcess() { reportingProcess = getpid(); }

int exitStatusFor(int status) {
  const Session* started = startedSession;
  if (started == nullptr) return status;
  const pid_t self = getpid();
  const bool answersForAll = started->folder.empty() && started->firstProcess == self;
  if (reportingProcess == self || (answersForAll && started->counters->reports > 0)) return started->options.exitCode;
  if (failingProcess == self || (answersForAll && started->counters->failedProcesses > 0)) return kUsageStatus;
  return status;
}

}  // namespace tensorsan
