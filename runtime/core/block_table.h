// A lock-free record of the live heap blocks, which also finds the block around an interior pointer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace tensorsan {

enum class Allocator : uint8_t { Unknown, Malloc, New, NewArray };

struct Block {
  uintptr_t start = 0;
  size_t size = 0;
  Allocator allocator = Allocator::Unknown;
  uintptr_t site = 0;        ///< Where it was allocated, or its pointer was last taken from a tensor. May be 0.
  uint8_t lead = 0;          ///< The bytes that were skipped before its first margin, to align it. A multiple of 16.
  bool isWatched = false;    ///< Some record refers to it, so its release must take the slow path.
  bool isStorage = false;    ///< A library allocated it for a tensor's elements.
  bool isFreed = false;      ///< The program has freed it, but the runtime holds it back from the allocator.
  bool isGuarded = false;    ///< It has its pages to itself.
  bool isPadded = false;     ///< It lies between two margins.
  bool isSpoiled = false;    ///< It is held back, and its first bytes are scrambled.
  bool isProtected = false;  ///< The program has changed the protection of some of its pages.

  uintptr_t end() const { return start + size; }
};

/// The values are bits of the table's entries.
enum class Mark : uint8_t { Padded = 57, Spoiled, Protected, Guarded, Freed, Watched, Storage };

/// Empty blocks, and those of 32 GiB or more, are not recorded.
constexpr bool isRecordable(size_t size) { return size != 0 && (size >> 35) == 0; }

void recordBlock(const void* start, size_t size, Allocator allocator, const void* site);

/// False if there is no memory for the record.
bool recordPaddedBlock(const void* start, size_t size, const void* site, size_t lead, bool isGuarded);

/// The fast path of every free: forgets the block, unless `keep` wants it or it is watched or held. Then it is
/// returned.
std::optional<Block> forgetOrKeep(const void* start, bool (*keep)(const Block&));
void forgetBlock(uintptr_t start);
/// Forgets the block that starts there and returns it, if it is marked as freed.
std::optional<Block> forgetIfFreed(uintptr_t start);

/// False when no block starts there. Needs the StateLock, but for a block that is just being allocated or freed.
bool mark(uintptr_t start, Mark flag, bool isSet = true);

void setSite(uintptr_t start, const void* site);

std::optional<Block> blockAt(uintptr_t start);
std::optional<Block> blockAround(uintptr_t address);

/// Slow. A block that another thread allocates or frees meanwhile may or may not be visited.
void forEachBlock(void (*visit)(const Block&));

/// A few hundred bytes from operator new, like a library's tensor objects.
inline bool mayBeTensorObject(size_t size, Allocator allocator) {
  constexpr size_t kSmallest = 128, kLargest = 320;
  return size >= kSmallest && size <= kLargest && allocator != Allocator::Malloc;
}

/// The addresses of this thread's latest such blocks. Some are null or have been freed.
std::span<const uintptr_t> recentObjects();

}  // namespace tensorsan
