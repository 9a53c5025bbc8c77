// Writes a report in each supported format.
#pragma once

#include <llvm/ADT/ArrayRef.h>

#include <optional>
#include <string_view>

#include "checker/report/site.h"

namespace llvm {
class raw_ostream;
}

namespace tensor_tidy::report {

enum class Format { Text, Sarif, GitHub, GitLab };

/// From "text", "sarif", "github" or "gitlab".
std::optional<Format> parseFormat(std::string_view name);

/// Only text and SARIF carry `sites`.
void write(Format format, const Report& report, llvm::raw_ostream& out, llvm::ArrayRef<Site> sites = {});

/// Whether the run ends over its gaps, with no verdict on the code.
bool couldNotCheck(const Report& report);

/// As Clang prints diagnostics, in colour if `out` has colours enabled.
void writeText(const Report& report, llvm::raw_ostream& out, llvm::ArrayRef<Site> sites = {});
/// SARIF 2.1.0, as GitHub code scanning wants it.
void writeSarif(const Report& report, llvm::raw_ostream& out, llvm::ArrayRef<Site> sites = {});
/// GitHub Actions workflow commands.
void writeGitHub(const Report& report, llvm::raw_ostream& out);
/// GitLab Code Quality.
void writeGitLab(const Report& report, llvm::raw_ostream& out);

}  // namespace tensor_tidy::report
