// Writes a report in each supported format.
#pragma once

#include <optional>
#include <string_view>

#include "checker/report/finding.h"

namespace llvm {
class raw_ostream;
}

namespace tensor_tidy::report {

enum class Format { Text, Sarif, GitHub, GitLab };

/// From "text", "sarif", "github" or "gitlab".
std::optional<Format> parseFormat(std::string_view name);

void write(Format format, const Report& report, llvm::raw_ostream& out);

/// Whether the run ends over its gaps, with no verdict on the code.
bool couldNotCheck(const Report& report);

/// As Clang prints diagnostics, in colour if `out` has colours enabled.
void writeText(const Report& report, llvm::raw_ostream& out);
/// SARIF 2.1.0, as GitHub code scanning wants it.
void writeSarif(const Report& report, llvm::raw_ostream& out);
/// GitHub Actions workflow commands.
void writeGitHub(const Report& report, llvm::raw_ostream& out);
/// GitLab Code Quality.
void writeGitLab(const Report& report, llvm::raw_ostream& out);

}  // namespace tensor_tidy::report
