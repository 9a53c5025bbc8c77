// Captures call stacks, cheaply when the same path is taken again, and finds the frame that holds a local variable.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace tensorsan {

/// Interned: equal stacks have one address, which stays valid.
struct Stack {
  static constexpr size_t kMaxFrames = 64;

  size_t depth = 0;
  std::array<uintptr_t, kMaxFrames> frames{};  ///< Return addresses, innermost first.
  auto operator<=>(const Stack&) const = default;
};

const Stack* captureStack();

/// A function's return address. While the function runs, `slot` holds `value`.
struct FrameMark {
  const uintptr_t* slot = nullptr;
  uintptr_t value = 0;
  uintptr_t root = 0;  ///< The stackRoot() at the time.

  /// Ask these on the frame's own thread only.
  bool isBelowThisFrame() const { return static_cast<const void*>(slot) < __builtin_frame_address(0); }
  /// A fiber's stack may be a local array, above frames that are only suspended. So position counts within one root.
  bool hasReturned(uintptr_t currentRoot) const {
    return *slot != value || (currentRoot == root && isBelowThisFrame());
  }
};

/// Where the calling thread's or fiber's outermost frame lies.
uintptr_t stackRoot();

bool isOnThisStack(uintptr_t address);

/// The frame of this thread's latest captureStack() that holds `address`. Its variables end before the slot.
std::optional<FrameMark> frameAround(uintptr_t address);

}  // namespace tensorsan
