// The live views over memory that they do not own: what a library's hooks call when one is made or used.
#pragma once

#include <span>

#include "runtime/core/check_view.h"
#include "runtime/core/dead_view.h"

namespace tensorsan {

struct BorrowRequest {
  View view;
  /// The heap object that stands for the view in its library. The borrow ends when that is freed, or at endBorrow().
  /// Null for a header that is copied by value, whose memory checkHeaderUse() then asks about.
  const void* handle = nullptr;
  /// The handle's pointer to the memory, if the library reads it afresh for each operation. It is pointed at a trap
  /// when the memory dies. Without it, call checkUse() wherever the library takes the view.
  void** slot = nullptr;
  ElementType pointer = {};  ///< What the program's pointer pointed to, where the --cxxflags headers saw it.
  bool byUser = true;        ///< A library's own borrows get no checks of type, layout or alignment.
  bool mustBeAligned = true;
};

/// Checks the view against its memory, counts it, and watches the memory from now on. Host memory only.
/// Returns the stack that it recorded, or null for an empty view.
const Stack* borrow(const BorrowRequest& request);

/// `copy` now borrows whatever `handle` does, until endBorrow(copy). It need not be a heap object.
void shareBorrow(const void* handle, const void* copy);

void endBorrow(const void* handle);

/// The program has mapped this range at an address of its own choice. What borrowed an earlier mapping there lives
/// again.
void reviveBorrowsIn(uintptr_t begin, uintptr_t end);

/// Reports if the memory behind `handle` has died, and returns whether it has. A handle that borrows nothing is fine.
bool checkUse(const void* handle);

/// An operand, which may be only a part of what its handle borrowed.
struct Sample {
  const void* handle;
  uintptr_t data;
};

/// Reports if an operation takes, as separate samples, two borrows of one place that was refilled between them.
void checkSamples(std::span<const Sample> samples);

/// Whether checkSamples() could report anything.
bool hasRefilledBorrows();

inline constinit thread_local bool mayHaveScopes = false;
void sweepOpenScopes();

/// Call when an operation starts: notices the borrowed local variables that have left their scope.
inline void sweepScopes() {
  if (mayHaveScopes) sweepOpenScopes();
}

/// For the signal handler, after a write to protected memory. Reports if a live borrow covers `address`.
void checkProtectedWrite(uintptr_t address);

/// The rest is for release.cpp, and needs the StateLock.
bool hasBorrowsIn(uintptr_t begin, uintptr_t end);
void killBorrowsIn(uintptr_t begin, uintptr_t end, Death death, const Stack* where);

}  // namespace tensorsan
