// The constraints take a quotient or a remainder for a number of its own, so a path may hold `n == 6` and `n % 3 > 0`.
#pragma once

#include "checker/analysis/constraints.h"

namespace tensor_tidy {

/// Whether some symbol has no value that suits both the constraints and what was divided from it.
bool contradictsDivisions(const Symbols& symbols, const Constraints& constraints);

}  // namespace tensor_tidy
