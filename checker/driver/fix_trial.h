// Tries fixes in memory, so that no file is ever written that compiles worse than it did.
#pragma once

#include "checker/driver/schedule/scheduler.h"

namespace tensor_tidy::driver {

/// Takes away the fixes of each file whose new text would bring a compile error to one of the `units` that read it.
/// Returns those files, each with the error. A fix that one of those units does not ask for is taken away too.
llvm::Expected<std::map<std::string, report::Note>> withdrawBreakingFixes(std::vector<report::Finding>& findings,
                                                                          const std::vector<Unit>& units,
                                                                          const Cache& cache,
                                                                          const Scheduler::Settings& settings);

}  // namespace tensor_tidy::driver
