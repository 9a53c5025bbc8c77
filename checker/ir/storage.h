// Writes a program as bytes, and reads it back.
#pragma once

#include <llvm/Support/Error.h>
#include <llvm/Support/raw_ostream.h>

#include "checker/ir/program.h"

namespace tensor_tidy {

void writeProgram(const Program& program, llvm::raw_ostream& out);
/// Refuses another version, a missing member and an id that names no node. It trusts the rest to be what was written.
llvm::Expected<Program> readProgram(llvm::StringRef bytes);

}  // namespace tensor_tidy
