// Gives some of the libraries' buffers pages of their own, which fault once they are freed. That catches a raw pointer
// which outlives its tensor, in a program without AddressSanitizer. It costs microseconds, so few buffers get it: the
// first small ones of a process, and the next few of each size whose pointer the program has taken.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tensorsan {

/// For a library's buffer. Counts against the budget if true.
bool shouldGuard(size_t size);

/// The program has taken a pointer to the tensor's elements at `data`.
void guardMoreLike(uintptr_t data);

}  // namespace tensorsan
