// A small program for the runner's tests, which does what its first argument says. Needs OpenCV alone.
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

namespace {

[[gnu::noinline]] void wrapTooMuch() {
  std::vector<float> values(4);
  const cv::Mat image(30, 40, CV_32F, values.data());  // the fault
}

[[gnu::noinline]] void wrapAsFloats(std::vector<int> first, std::vector<int> second) {
  const cv::Mat one(1, 4, CV_32F, first.data());
  const cv::Mat other(1, 4, CV_32F, second.data());
}

/// Prints how often SIGRTMIN came before SIGRTMAX.
void countSignals() {
  sigset_t both;
  sigemptyset(&both);
  for (const int signal : {SIGRTMIN, SIGRTMAX}) sigaddset(&both, signal);
  sigprocmask(SIG_BLOCK, &both, nullptr);
  std::puts("ready");
  std::fflush(stdout);
  int count = 0;
  while (sigwaitinfo(&both, nullptr) != SIGRTMAX) ++count;
  std::printf("%d\n", count);
}

/// Runs a program with one argument, and no environment.
void launchBare(const std::string& way, char** command) {
  clearenv();
  char* none[] = {nullptr};
  // NOLINTNEXTLINE(bugprone-command-processor)
  if (way == "system") std::system(("'" + std::string(command[0]) + "' " + command[1]).c_str());
  if (way == "spawn") posix_spawn(nullptr, command[0], nullptr, nullptr, command, none);
  if (way == "execle") execle(command[0], command[0], command[1], nullptr, none);
}

}  // namespace

int main(int count, char** arguments) {
  const std::string action = count > 1 ? arguments[1] : "";
  std::vector<float> values(4);
  const cv::Mat fine(2, 2, CV_32F, values.data());
  if (action == "echo") {
    std::printf("%s %c\n", arguments[2], std::getchar());
    return 7;
  }
  if (action == "signal") std::raise(SIGUSR1);
  if (action == "wait") {
    std::signal(SIGTERM, [](int) { _exit(42); });
    std::puts("ready");
    std::fflush(stdout);
    pause();
  }
  if (action == "fault") {
    for (int turn = 0; turn < 3; ++turn) wrapTooMuch();
    std::puts("went on");
  }
  if (action == "child" && fork() == 0) {
    wrapTooMuch();
    _exit(0);
  }
  if (action == "corrupt") {
    std::vector<char> bytes(5000), next(5000);
    for (volatile char* past = bytes.data() + 5000; past != bytes.data() + 5016;) *past++ = 0;
    bytes = std::vector<char>();
  }
  if (action == "retype") wrapAsFloats({1, 2, 3, count}, {4, 5, 6, count});
  if (action == "count") countSignals();
  if (action == "system" || action == "spawn" || action == "execle") launchBare(action, arguments + 2);
  if (action == "overflow") std::printf("%d\n", INT_MAX - 1 + count);
  if (action == "leak") return new int[count] == nullptr ? 1 : 0;
  wait(nullptr);
  return 0;
}
