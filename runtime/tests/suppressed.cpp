// Faulty programs whose plain result is defined. differential.sh runs them with every report suppressed.
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <numeric>

#include "runtime/tests/support.h"

namespace suppressed {

using torch::from_blob;
using torch::Tensor;

/// Gets a report, for which the runtime starts its helper. Each `Site` is a new report.
template <int Site>
void overrun() {
  std::vector<float> values(4);
  from_blob(values.data(), {5 + Site});
}

TEST(DISABLED_Suppressed, OverrunStillSharesItsBuffer) {
  std::vector<float> image(48);
  // Whole rows from a region's corner, then cut to its width.
  const Tensor region = from_blob(image.data() + 19, {4, 8}).slice(1, 0, 4).fill_(1);
  std::printf("image %g\n", std::accumulate(image.begin(), image.end(), 0.0));
  image.assign(image.size(), 2);
  std::printf("region %g\n", total(region));
}

TEST(DISABLED_Suppressed, WrongTypeAndLayoutReadTheSameBytes) {
  std::vector<double> doubles{0.1, 0.2, 0.3, 0.4};
  cv::Mat image(6, 8, CV_8UC3, cv::Scalar(1, 2, 3));
  std::printf("%a\n", total(from_blob(doubles.data(), {4}).mul_(2)) + doubles[0]);
  from_blob(image.data, {3, 6, 8}, torch::kByte)[1].add_(1);
  std::printf("%g\n", cv::sum(image)[0]);
  std::printf("%g\n", total(from_blob(image.data, {6, 8, 3}).select(0, 0).gt(0)));
}

TEST(DISABLED_Suppressed, RefilledSamplesHoldTheLaterValues) {
  std::vector<float> row(3, 1);
  const Tensor first = from_blob(row.data(), {3});
  row.assign(3, 2);
  std::printf("%g\n", total(torch::stack({first, from_blob(row.data(), {3})})));
}

TEST(DISABLED_Suppressed, NoChildIsSeen) {
  static volatile sig_atomic_t signals = 0;
  int ends[2];
  ASSERT_EQ(pipe(ends), 0);
  const pid_t worker = fork();
  if (char byte = 0; worker == 0) _exit(close(ends[1]) + static_cast<int>(read(ends[0], &byte, 1)));
  std::signal(SIGCHLD, [](int) { signals = signals + 1; });
  pid_t reaped = 0;
  std::thread reaper([&] { reaped = wait(nullptr); });
  overrun<0>();
  std::printf("signals %d\n", signals);
  std::signal(SIGCHLD, SIG_DFL);
  close(ends[1]);
  reaper.join();
  std::printf("reaped the worker %d\n", reaped == worker);
}

TEST(DISABLED_Suppressed, ThreadHasLittleStackToSpare) {
  const auto body = [](void*) -> void* {
    pthread_attr_t own;
    void* lowest = nullptr;
    size_t size = 0;
    pthread_getattr_np(pthread_self(), &own);
    pthread_attr_getstack(&own, &lowest, &size);
    constexpr size_t kSpare = size_t{16} << 10;
    untyped(alloca(static_cast<char*>(__builtin_frame_address(0)) - static_cast<char*>(lowest) - kSpare));
    overrun<1>();
    std::puts("went on");
    return nullptr;
  };
  // With memory of the program's own, the runtime cannot enlarge it.
  constexpr size_t kBytes = size_t{1} << 20;
  auto* stack = static_cast<char*>(mmap(nullptr, kBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  mprotect(stack, 4096, PROT_NONE);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, stack + 4096, kBytes - 4096);
  pthread_t thread;
  ASSERT_EQ(pthread_create(&thread, &attributes, body, nullptr), 0);
  pthread_join(thread, nullptr);
}

}  // namespace suppressed
