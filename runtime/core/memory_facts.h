// Gathers what is known of the memory at an address: where it lies, where it ends, its type and its earlier views.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "runtime/core/block_table.h"
#include "runtime/core/contradictions.h"
#include "runtime/core/stack_trace.h"

namespace tensorsan {

/// A list without allocation. Once it overflows it is empty, since the view that agrees may be the one left out.
class Owners {
 public:
  Owners() {}  // NOLINT(modernize-use-equals-default): leaves the array untouched
  void add(const Owner& owner) {
    if (count_ < kCapacity) new (&owners_[count_]) Owner(owner);
    ++count_;
  }
  std::span<const Owner> all() const { return {owners_, count_ <= kCapacity ? count_ : 0}; }

 private:
  static constexpr size_t kCapacity = 12;
  union {
    Owner owners_[kCapacity];
  };
  size_t count_ = 0;
};

struct MemoryFacts {
  enum class Place { Unknown, Heap, Stack, Global };

  /// Call captureStack() first.
  explicit MemoryFacts(uintptr_t address);

  /// Whether the view lies within live memory of the host's, which the program has not protected.
  bool mayRead(const View& view) const;

  Place place = Place::Unknown;
  std::optional<Block> block;
  std::optional<FrameMark> frame;
  uint64_t available = 0;  ///< At most this many bytes follow the address. Zero if unknown.
  bool isExact = false;    ///< The variable or block ends exactly there.
  bool isDead = false;     ///< It was freed, or has left its scope.
  ElementType contained;   ///< If a standard container's block starts at the address, its elements.
  Owners owners;
};

/// Remembers the shape that a library gave to the heap block around `view.data`, until the block is released.
void describeBlock(const View& view);

/// A later header over the same block outranks that description, where the two differ.
void reinterpretBlock(const View& later);

/// Needs the StateLock. False if it had none.
bool forgetDescription(uintptr_t blockStart);

}  // namespace tensorsan
