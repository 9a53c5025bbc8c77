// The libraries that the runtime watches, and which loaded code is theirs. Each library's folder adds its own entry.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <string>

#include "runtime/core/block_table.h"

namespace tensorsan {

class Owners;

/// Aligned as far as any compiler would align it by itself, so that the linker's list has no gaps.
struct alignas(64) Library {
  const char* name;
  const char* files;  ///< How its files' names begin, separated by spaces. Their frames are not the user's.
  /// Likewise for the file that holds its tensors' code. A process that loads it counts as watched.
  const char* mainFile;
  /// A constant text that only the library's own code holds, even when stripped. It gives away static linking.
  const char* marker;
  /// The rest may be null. This one is called when a main file has been loaded.
  void (*attach)(const char* path) = nullptr;
  /// Runs the library once it is initialised, and calls failToAttach() unless the hooks see that.
  void (*proveHooks)() = nullptr;
  /// Adds this library's views of the memory at `address`. `block` is null off the heap.
  void (*findOwners)(uintptr_t address, const Block* block, Owners& owners) = nullptr;
};

/// `TENSORSAN_LIBRARY kName{...};` registers a library. The linker builds the list, as hooks run before constructors.
#define TENSORSAN_LIBRARY \
  [[gnu::section("tensorsan_libraries"), gnu::used, gnu::retain]] constinit const ::tensorsan::Library

std::span<const Library> libraries();

/// The library whose main file `path` is, or null.
const Library* libraryIn(const char* path);

/// Whether `path` is a file of one of the libraries().
bool isWatchedFile(const char* path);

/// Whether it is this runtime or one of its adapters.
bool isRuntimesFile(const char* path);

std::string programPath();

/// The first loaded file whose name begins with one of `prefixes`, which spaces separate. Null if there is none.
const char* findLoadedFile(const char* prefixes);

struct Module {
  const char* path = nullptr;  ///< Empty for the program itself, null for an address in no module.
  uintptr_t base = 0;
};

Module moduleAround(uintptr_t address);
inline Module moduleAround(const void* address) { return moduleAround(reinterpret_cast<uintptr_t>(address)); }

bool isInMainFile(const void* address);
bool isInRuntime(const void* address);

/// Whether `address` lies in the module that holds AddressSanitizer, which may be the program itself.
bool isInAsansModule(const void* address);

/// False for the watched libraries, what they are built on, the system's libraries and this runtime.
bool isUserCode(const void* address);

/// For hooks that run all the time. It remembers the answer for each call, in the address's top bit.
template <bool (*Question)(const void*)>
bool askOfCall(const void* caller) {
  constexpr uintptr_t kYes = uintptr_t{1} << 63;
  static constinit std::array<std::atomic<uintptr_t>, 512> answers{};
  const auto address = reinterpret_cast<uintptr_t>(caller);
  std::atomic<uintptr_t>& slot = answers[address % answers.size()];
  uintptr_t answer = slot.load(std::memory_order_relaxed);
  if ((answer & ~kYes) != address) [[unlikely]] {
    answer = address | (Question(caller) ? kYes : 0);
    slot.store(answer, std::memory_order_relaxed);
  }
  return (answer & kYes) != 0;
}

inline bool isUsersCall(const void* caller) { return askOfCall<isUserCode>(caller); }

}  // namespace tensorsan
