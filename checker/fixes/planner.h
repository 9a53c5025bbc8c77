// Turns remedies into edits, once all runs are over. A fix must keep the meaning for every user of the code.
#pragma once

#include "checker/analysis/analyse.h"
#include "checker/fixes/wraps.h"

namespace tensor_tidy {

/// Sets the fix of each of the chosen faults that has a safe one.
void planFixes(const Program& program, const UnitAnalysis& analysis, const Wraps& wraps, std::vector<Fault>& chosen);

}  // namespace tensor_tidy
