#include "checker/report/writers.h"

#include <llvm/ADT/StringSwitch.h>

#include <algorithm>

namespace tensor_tidy::report {

std::optional<Format> parseFormat(std::string_view name) {
  return llvm::StringSwitch<std::optional<Format>>(name)
      .Case("text", Format::Text)
      .Case("sarif", Format::Sarif)
      .Case("github", Format::GitHub)
      .Case("gitlab", Format::GitLab)
      .Default(std::nullopt);
}

bool couldNotCheck(const Report& report) {
  const auto isError = [](const Finding& finding) { return finding.level == Level::Error; };
  return !report.gaps.empty() && !report.acceptsGaps && std::ranges::none_of(report.findings, isError);
}

void write(Format format, const Report& report, llvm::raw_ostream& out, llvm::ArrayRef<Site> sites) {
  switch (format) {
    case Format::Text:
      return writeText(report, out, sites);
    case Format::Sarif:
      return writeSarif(report, out, sites);
    case Format::GitHub:
      return writeGitHub(report, out);
    case Format::GitLab:
      return writeGitLab(report, out);
  }
}

}  // namespace tensor_tidy::report
