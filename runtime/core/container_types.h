// Finds a standard container's element type from the code that allocated its block.
#pragma once

#include <string_view>

#include "runtime/core/block_table.h"
#include "runtime/core/view.h"

namespace tensorsan {

/// Unknown if the block is no container's, or the program has neither the symbols nor the debug information.
ElementType containedType(const Block& block);

/// For the demangled name of the function that called operator new.
ElementType typeInAllocatingFunction(std::string_view name);

/// For the functions that were inlined at that call, a line each, the innermost first.
ElementType typeInInlinedFunctions(std::string_view names);

}  // namespace tensorsan
