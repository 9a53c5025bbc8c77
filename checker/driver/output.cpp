#include "checker/driver/output.h"

#include <clang/Tooling/DiagnosticsYaml.h>
#include <llvm/Support/Process.h>

#include "checker/checks/registry.h"
#include "checker/driver/check_pages.h"
#include "checker/driver/gap_summary.h"
#include "checker/driver/project/file_tree.h"
#include "checker/report/files.h"
#include "checker/report/spelling.h"

namespace tensor_tidy::driver {
namespace {

namespace tooling = clang::tooling;

tooling::DiagnosticMessage messageAt(const report::Place& place, const std::string& text) {
  tooling::DiagnosticMessage message(text);
  message.FilePath = place.path;
  if (std::string bytes; place.line != 0 && !llvm::errorToBool(report::readBytes(place.path).moveInto(bytes))) {
    size_t offset = 0;
    for (unsigned line = 1; line < place.line; ++line) offset = bytes.find('\n', offset) + 1;
    message.FileOffset = offset + place.column - 1;
  }
  return message;
}

/// CI systems want paths from the repository's root, and people want them from where they are.
std::string rootOfPaths(const CommandLine& arguments) {
  const std::string& here = arguments.workingFolder;
  if (arguments.format != report::Format::Text) {
    const std::string repository = repositoryOf(realPath(arguments.paths.empty() ? here : arguments.paths.front()));
    return repository.empty() ? here : repository;
  }
  // CMake passes this, and its user reads our text in another folder than ours.
  const auto isFromCMake = [](llvm::StringRef word) { return word.starts_with("--driver-mode"); };
  return llvm::any_of(arguments.extraArgumentsBefore, isFromCMake) ? "" : here;
}

}  // namespace

std::string counted(size_t count, const char* noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

void printFindings(const GateResult& result, const CommandLine& arguments, bool acceptsGaps) {
  const bool isText = arguments.format == report::Format::Text;
  report::Report report{"tensor-tidy", TENSOR_TIDY_VERSION, rootOfPaths(arguments), {}, result.findings, {}};
  std::set<report::Note> gaps;
  for (const auto& [file, ofFile] : result.gaps) gaps.insert(ofFile.begin(), ofFile.end());
  for (const std::string& failure : result.failures) gaps.insert({{}, failure});
  report.acceptsGaps = acceptsGaps;
  report.gaps.assign(gaps.begin(), gaps.end());
  for (const CheckInfo& check : allChecks()) {
    report.rules.push_back({std::string(check.name),
                            check.severity == Severity::Error ? report::Level::Error : report::Level::Warning,
                            std::string(check.summary), std::string(pageOf(check.name))});
  }
  if (arguments.listsSites || arguments.failsOnUnknown) {
    report.rules.push_back({report::kSiteRule.str(), report::Level::Warning,
                            "Whether a place where memory changes hands is proved right", ""});
  }
  const bool wanted = llvm::outs().has_colors() && !llvm::sys::Process::GetEnv("NO_COLOR");
  llvm::outs().enable_colors(isText && arguments.colour.value_or(wanted));
  report::write(arguments.format, report, llvm::outs(),
                arguments.listsSites ? llvm::ArrayRef(result.sites) : llvm::ArrayRef<report::Site>());
  llvm::outs().flush();
}

void printSummary(const GateResult& result, const CommandLine& arguments) {
  llvm::raw_ostream& out = llvm::errs();
  printGaps(result, arguments, out);
  for (const std::string& failure : result.failures)
    out << "tensor-tidy: error: " << report::printable(failure) << '\n';
  for (const auto& [file, error] : result.withheldFixes) {
    out << "tensor-tidy: " << report::spell({.path = file, .sourceLine = ""}, arguments.workingFolder)
        << " is left as it was, since it would not compile with its fixes: "
        << (error.place.path.empty() ? "" : report::spell(error.place, arguments.workingFolder) + ": ")
        << report::printable(error.message) << '\n';
  }
  if (arguments.quiet) return;
  if (result.files == 0 && !arguments.changedSince.empty()) {
    out << "tensor-tidy: the change touches none of the C++ to check\n";
    return;
  }
  const auto errors =
      llvm::count_if(result.findings, [](const auto& finding) { return finding.level == report::Level::Error; });
  out << "tensor-tidy: " << counted(errors, "error") << " and " << counted(result.findings.size() - errors, "warning")
      << " in " << counted(result.files, "file");
  std::vector<std::string> remarks;
  const auto remark = [&](unsigned count, const char* text) {
    if (count != 0) remarks.push_back(std::to_string(count) + text);
  };
  remark(result.filesWithoutTensors, " with no tensor library");
  remark(result.filesFromCache, " from the cache");
  if (!remarks.empty()) out << " (" << llvm::join(remarks, ", ") << ")";
  const auto sitesThatAre = [&](Verdict::Kind kind) {
    return llvm::count_if(result.sites, [&](const report::Site& site) { return report::statusOf(site) == kind; });
  };
  if (result.sites.empty()) {
    out << "; no sites";
  } else {
    out << "; of " << counted(result.sites.size(), "site") << ", " << sitesThatAre(Verdict::Kind::Proved) << " proved, "
        << sitesThatAre(Verdict::Kind::Faulty) << " faulty, " << sitesThatAre(Verdict::Kind::Unknown) << " unknown";
  }
  if (result.inBaseline != 0) out << "; " << result.inBaseline << " more in the baseline";
  const auto fixable = llvm::count_if(result.findings, [](const auto& finding) { return !finding.fix.empty(); });
  if (fixable != 0 && arguments.action == CommandLine::Action::Check) out << "; --fix mends " << fixable;
  out << '\n';
}

llvm::Error exportFixes(const GateResult& result, const CommandLine& arguments) {
  tooling::TranslationUnitDiagnostics exported;
  if (arguments.paths.size() == 1) exported.MainSourceFile = arguments.paths.front();
  for (const report::Finding& finding : result.findings) {
    tooling::Diagnostic& diagnostic = exported.Diagnostics.emplace_back(
        finding.check,
        finding.level == report::Level::Error ? tooling::Diagnostic::Error : tooling::Diagnostic::Warning,
        arguments.workingFolder);
    diagnostic.Message = messageAt(finding.place, finding.message);
    for (const report::Note& note : finding.notes) diagnostic.Notes.push_back(messageAt(note.place, note.message));
    for (const report::Edit& edit : finding.fix) {
      const tooling::Replacement replacement(edit.path, edit.offset, edit.original.size(), edit.replacement);
      if (llvm::errorToBool(diagnostic.Message.Fix[edit.path].add(replacement))) {
        diagnostic.Message.Fix.clear();
        break;
      }
    }
  }
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::yaml::Output yaml(stream);
  yaml << exported;
  return report::writeAtomically(arguments.exportFixes, text);
}

}  // namespace tensor_tidy::driver
