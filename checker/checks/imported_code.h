// A unit answers for the faults that its own code causes, and for no others. So a file gets the same findings
// whichever other files are checked with it.
#pragma once

#include "checker/checks/verdicts.h"

namespace tensor_tidy {

/// Leaves out what an imported function does wrong by itself. An error that shows in one, for this unit's values, is
/// moved to the call that leads there.
void keepOwnFaults(const Program& program, std::vector<Fault>& faults);

/// Of an imported site, only its faults are this unit's to state.
void keepOwnVerdicts(const Program& program, std::vector<Site>& sites);

}  // namespace tensor_tidy
