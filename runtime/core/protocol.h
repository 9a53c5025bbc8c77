// What the runner and the watched processes agree on.
#pragma once

#include <atomic>
#include <cstdint>

namespace tensorsan {

/// Names the folder in which all processes of one run keep the files below.
inline constexpr const char* kSessionVariable = "TENSORSAN_SESSION";
inline constexpr const char* kCountersFile = "/counters";  ///< One Counters, mapped by every process.
inline constexpr const char* kReportsFile = "/reports";    ///< One JSON object a line.

struct Counters {
  std::atomic<uint64_t> startedProcesses, watchedProcesses, failedProcesses;
  std::atomic<uint64_t> borrows, borrowsOfUnknownExtent, borrowsOfUnknownType;
  std::atomic<uint64_t> reports, repeats, suppressed;
};

/// The runtime keeps LLVM and compilers out of the program by running `tensorsan` with one of these first. It
/// prints '+' and the answer, or '-' and the reason for failing.
/// Arguments: a LibTorch library. Prints the path of the adapter for it.
inline constexpr const char* kBuildAdapterCommand = "--internal-build-adapter";
/// Arguments: a suppressions file.
inline constexpr const char* kCheckSuppressionsCommand = "--internal-check-suppressions";
/// Arguments: a frame without its letter. Prints the functions there, a line each, the innermost inlined one first.
inline constexpr const char* kNameFunctionsCommand = "--internal-name-functions";
/// Arguments: a Python interpreter's path and arguments. Prints the AddressSanitizer that an extension within its
/// reach needs, if any.
inline constexpr const char* kFindAsanCommand = "--internal-find-asan";
/// Arguments: process id, program, suppressions file, kind, message, fix, then each stack's title and frames.
/// Prints the text, the JSON line, the user's file and the line, each ended by a null byte; nothing if suppressed.
inline constexpr const char* kRenderCommand = "--internal-render";
/// A frame is one of these letters, the hexadecimal offset, a space and the module's path.
inline constexpr char kTitleTag = 'T', kUserFrameTag = 'U', kLibraryFrameTag = 'L';

inline constexpr const char* kRuntimeFile = "libtensorsan.so";
/// What --cxxflags links a program or an extension to.
inline constexpr const char* kLinkFile = "libtensorsan-link.so";

/// The libraries leak on purpose and mix instrumented with plain containers, and this runtime may be preloaded first.
inline constexpr const char* kAsanDefaults = "detect_leaks=0:detect_container_overflow=0:verify_asan_link_order=0";

inline constexpr int kUsageStatus = 2;

}  // namespace tensorsan
