// Checks the program's own copies of bytes into and out of tensors.
#pragma once

#include <optional>

#include "runtime/core/block_table.h"
#include "runtime/core/view.h"

namespace tensorsan {

/// Finds the tensor again when a copy needs it, which is seldom. Nothing unless it still starts at `data`, in `memory`.
using TensorReader = std::optional<View> (*)(uintptr_t tensor, uintptr_t data, const Block& memory);

/// The program has just taken the pointer `data` from `tensor`.
void noteDataPointer(const void* tensor, const void* data, TensorReader reader, const void* caller);

/// Call before the copy happens. `destination` is null for a stream.
void checkCopy(const void* destination, const void* source, size_t bytes);

}  // namespace tensorsan
