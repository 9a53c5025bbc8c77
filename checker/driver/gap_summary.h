// Tells the user what was not analysed: a line for each cause, with what mends it.
#pragma once

#include "checker/driver/gate.h"

namespace tensor_tidy::driver {

/// With --verbose it also lists each file, with all its gaps.
void printGaps(const GateResult& result, const CommandLine& arguments, llvm::raw_ostream& out);

}  // namespace tensor_tidy::driver
