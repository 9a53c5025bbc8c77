// Makes one list of the findings of all units.
#pragma once

#include <vector>

#include "checker/report/finding.h"

namespace tensor_tidy::driver {

/// Units that share a header find its faults again, perhaps through other callers and so with other notes.
/// A helper that is wrong only for some callers keeps a finding for each. Leaves the findings sorted, and each once.
void mergeRepeats(std::vector<report::Finding>& findings);

}  // namespace tensor_tidy::driver
