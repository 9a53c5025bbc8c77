#include <llvm/Support/JSON.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

#include "checker/report/spelling.h"
#include "checker/report/writers.h"

namespace tensor_tidy::report {

void writeGitLab(const Report& report, llvm::raw_ostream& out) {
  using llvm::json::Object;
  llvm::json::OStream json(out, 2);
  const std::vector<std::string> identities = fingerprints(report);
  json.array([&] {
    for (const auto& [finding, fingerprint] : llvm::zip(report.findings, identities)) {
      json.value(Object{
          {"description", messageWithNotes(finding, report.root)},
          {"check_name", finding.check},
          {"fingerprint", fingerprint},
          {"severity", finding.level == Level::Error ? "critical" : "minor"},
          {"location", Object{{"path", validUtf8(requiredPath(finding.place, report.root))},
                              {"lines", Object{{"begin", std::max(1U, finding.place.line)}}}}},
      });
    }
  });
  out << '\n';
}

}  // namespace tensor_tidy::report
