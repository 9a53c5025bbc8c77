// Prints a program for a person to read.
#pragma once

#include <llvm/Support/raw_ostream.h>

#include "checker/ir/program.h"

namespace tensor_tidy {

/// Each function, with a line for each statement.
void dump(const Program& program, llvm::raw_ostream& out);
/// "float*", "std::vector<int>"
std::string spell(const Type& type);

}  // namespace tensor_tidy
