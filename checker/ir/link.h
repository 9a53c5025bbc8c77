// Gives the functions that one unit only declares the bodies that another unit has for them.
#pragma once

#include "checker/ir/program.h"

namespace tensor_tidy {

/// Copies those bodies, and all that they mention. A type, a function or a global that both units can name stays one
/// node, so a value is the same thing on both sides of a call.
void link(Program& program, const Program& other);

/// Whether another unit can call the function by its USR.
inline bool isLinkable(const Function& function) {
  return !function.usr.empty() && !function.hasOnlyLocalCallers && (!function.owner || function.owner->identity != 0);
}

}  // namespace tensor_tidy
