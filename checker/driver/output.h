// What a run prints and writes once its result is known.
#pragma once

#include "checker/driver/gate.h"

namespace tensor_tidy::driver {

/// In the chosen format, on standard output.
void printFindings(const GateResult& result, const CommandLine& arguments, bool acceptsGaps);

/// On standard error: what was not fully analysed or not fixed, then the counts.
void printSummary(const GateResult& result, const CommandLine& arguments);

/// As clang-tidy's --export-fixes writes them, for clang-apply-replacements.
llvm::Error exportFixes(const GateResult& result, const CommandLine& arguments);

/// "1 file", "2 files".
std::string counted(size_t count, const char* noun);

}  // namespace tensor_tidy::driver
