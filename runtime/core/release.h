// What happens when watched memory is given back: borrows die, deleters are checked, and blocks are held for a while.
#pragma once

#include "runtime/core/borrows.h"

namespace tensorsan {

struct Release {
  void* pointer;
  Allocator family;  ///< Of the function that the program called.
  /// Gives the block back later. Null if it must go back now: AddressSanitizer holds blocks back by itself, and a
  /// function of the program's own would notice the delay.
  void (*finish)(void*);
  Death death = Death::Freed;
};

/// Spans a tensor's deleter, so that the allocator's hooks can judge what it frees.
class DeleterScope {
 public:
  DeleterScope(const void* data, const Stack* borrowed);
  ~DeleterScope();
  DeleterScope(const DeleterScope&) = delete;
  DeleterScope& operator=(const DeleterScope&) = delete;

  /// The scope whose deleter was given `pointer`, if this thread is in it.
  static const DeleterScope* of(const void* pointer) {
    return current_ != nullptr && current_->data_ == pointer ? current_ : nullptr;
  }
  static const DeleterScope* current() { return current_; }

  /// False if the report is suppressed.
  bool reportBad(const std::string& problem) const;
  const Stack* borrowed() const { return borrowed_; }

 private:
  static inline constinit thread_local const DeleterScope* current_ = nullptr;
  const void* data_;
  const Stack* borrowed_;
  const DeleterScope* outer_;
};

/// For the allocator's hooks. Returns what to pass on to the allocator now, which may be null.
void* release(const Release& release);

/// Gives back every block that this thread or the quarantine holds.
void releaseHeldBlocks();

/// A borrow starts at `address`, which may lie in a mapping. Needs the StateLock.
void watchMapping(uintptr_t address);
void releaseMapping(uintptr_t begin, uintptr_t end);

/// A header with no handle lies over `block`. Once freed, the block is held back so that no other data has its address.
void watchHeader(const Block& block, const Stack* borrowed);

/// Whether checkHeaderUse() could report anything.
bool mayHaveDeadHeaders();

/// Reports if the memory under a header with no handle has died.
void checkHeaderUse(const View& view);

}  // namespace tensorsan
