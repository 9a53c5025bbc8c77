// What the tests that run under tensorsan share.
#pragma once

#include <tensorsan/gtest.h>
#include <torch/script.h>

#include <csignal>
#include <cstring>
#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>
#include <thread>
#include <vector>

#if defined(__SANITIZE_ADDRESS__)
inline constexpr bool kSanitized = true;
#else
inline constexpr bool kSanitized = false;
#endif

/// Where the compiler sees the count, it may copy without calling the library.
inline void copyBytes(void* to, const void* from, volatile size_t count) { std::memcpy(to, from, count); }

/// Reads every element, inside LibTorch.
inline double total(const torch::Tensor& tensor) { return tensor.sum().item<double>(); }

/// The thread inherits its mask, as a server's workers do.
template <typename Work>
void inThreadWithoutSignals(const Work& work) {
  sigset_t all, previous;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &previous);
  std::thread(work).join();
  pthread_sigmask(SIG_SETMASK, &previous, nullptr);
}

/// Hides the pointer's type from the --cxxflags headers, and what becomes of its memory from the optimiser.
inline void* untyped(void* pointer) {
  asm volatile("" : "+r"(pointer) : : "memory");
  return pointer;
}
