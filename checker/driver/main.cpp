// tensor-tidy: does what the command line asks, and turns the result into an exit status.
#include <llvm/ADT/StringExtras.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/Path.h>

#include <csignal>

#include "checker/checks/registry.h"
#include "checker/driver/check_pages.h"
#include "checker/driver/output.h"
#include "checker/driver/project/file_tree.h"
#include "checker/plugin/check_options.h"
#include "checker/report/baseline.h"
#include "checker/report/files.h"
#include "checker/report/fixes.h"
#include "checker/report/outputs.h"
#include "checker/report/spelling.h"

namespace tensor_tidy::driver {
namespace {

using Action = CommandLine::Action;

enum ExitStatus { kClean = 0, kGateFailed = 1, kCouldNotCheck = 2 };

/// One fix can uncover the next: a right dtype may show that no copy is made.
constexpr int kMostFixRounds = 5;

llvm::Expected<Configuration> configurationOf(const CommandLine& arguments) {
  clang::tidy::ClangTidyOptions overrides;
  overrides.Checks = arguments.checks;
  overrides.WarningsAsErrors = arguments.warningsAsErrors;
  overrides.HeaderFilterRegex = arguments.headerFilter;
  overrides.ExcludeHeaderFilterRegex = arguments.excludeHeaderFilter;
  overrides.ExtraArgs = arguments.extraArguments;
  overrides.ExtraArgsBefore = arguments.extraArgumentsBefore;
  if (!arguments.devices.empty()) overrides.CheckOptions[kDevicesOption].Value = llvm::join(arguments.devices, ",");
  if (!arguments.models.empty()) overrides.CheckOptions[kModelsOption].Value = llvm::join(arguments.models, ";");
  return Configuration::create(arguments.configFile, arguments.config, std::move(overrides));
}

llvm::Expected<ExitStatus> explain(const std::string& name) {
  const CheckInfo* check = findCheck(name.starts_with("tensor-") ? name : "tensor-" + name);
  if (check == nullptr) return unknownCheck(name);
  const std::string_view page = pageOf(check->name);
  llvm::outs() << (page.empty() ? check->summary : page) << (page.ends_with('\n') ? "" : "\n");
  return kClean;
}

llvm::Expected<ExitStatus> listChecks(const CommandLine& arguments, Configuration& configuration) {
  llvm::Expected<const FileSettings*> settings =
      configuration.settingsFor(arguments.paths.empty() ? arguments.workingFolder : arguments.paths.front());
  if (!settings) return settings.takeError();
  for (const CheckInfo& check : allChecks()) {
    const std::string name(check.name);
    const bool isError = check.severity == Severity::Error || (*settings)->promoted.contains(name);
    const char* level = !(*settings)->enabled.contains(name) ? "off" : isError ? "error" : "warning";
    llvm::outs() << llvm::left_justify(name, 27) << llvm::left_justify(level, 9) << check.summary << '\n';
  }
  return kClean;
}

/// Leaves in `result` what no fix mends.
llvm::Error fix(GateResult& result, const CommandLine& arguments, Configuration& configuration, const Cache& cache) {
  unsigned fixed = 0;
  for (int round = 0; round < kMostFixRounds; ++round) {
    llvm::Expected<report::Fixes> fixes = report::Fixes::collect(result.findings);
    if (!fixes) return fixes.takeError();
    if (fixes->count() == 0) break;
    if (llvm::Error error = fixes->apply()) return error;
    fixed += fixes->count();
    if (llvm::Error error = checkProject(arguments, configuration, cache).moveInto(result)) return error;
  }
  if (!arguments.quiet) llvm::errs() << "tensor-tidy: fixed " << counted(fixed, "finding") << '\n';
  return llvm::Error::success();
}

llvm::Error writeBaseline(GateResult& result, const std::string& path) {
  const report::Baseline baseline(result.findings, llvm::sys::path::parent_path(path).str());
  result.inBaseline = std::exchange(result.findings, {}).size();
  return report::writeAtomically(path, baseline.text());
}

llvm::Error checkOutput(llvm::StringRef option, const std::string& path, report::Output kind) {
  // A source that is still empty is no place for it either.
  if (isSource(path) || isHeader(path)) return report::failure(option + " would replace the C++ file " + path);
  return report::checkReplaceable(option, path, kind);
}

llvm::Error checkOutputs(const CommandLine& arguments) {
  if (!arguments.exportFixes.empty() && realPath(arguments.exportFixes) == realPath(arguments.writeBaseline)) {
    return report::failure("--export-fixes and --write-baseline name the same file");
  }
  if (auto error = checkOutput("--write-baseline", arguments.writeBaseline, report::Output::Baseline)) return error;
  return checkOutput("--export-fixes", arguments.exportFixes, report::Output::Fixes);
}

ExitStatus statusOf(const GateResult& result, const CommandLine& arguments) {
  const auto failsGate = [&](const report::Finding& finding) { return finding.level >= arguments.failOn; };
  if (llvm::any_of(result.findings, failsGate)) return kGateFailed;
  return result.failures.empty() && (result.gaps.empty() || arguments.allowIncomplete) ? kClean : kCouldNotCheck;
}

llvm::Expected<ExitStatus> check(const CommandLine& arguments, Configuration& configuration) {
  if (llvm::Error error = checkOutputs(arguments)) return error;
  const Cache cache(!arguments.noCache, std::uint64_t{arguments.cacheMegabytes} << 20);
  GateResult result;
  if (llvm::Error error = checkProject(arguments, configuration, cache).moveInto(result)) return error;
  if (arguments.action == Action::Fix) {
    if (llvm::Error error = fix(result, arguments, configuration, cache)) return error;
  }
  if (!arguments.writeBaseline.empty()) {
    if (llvm::Error error = writeBaseline(result, arguments.writeBaseline)) return error;
  }
  const ExitStatus status = statusOf(result, arguments);
  if (arguments.action == Action::Diff) {
    llvm::Expected<report::Fixes> fixes = report::Fixes::collect(result.findings);
    if (!fixes) return fixes.takeError();
    fixes->writeDiff(arguments.workingFolder, llvm::outs());
    llvm::outs().flush();
  } else {
    printFindings(result, arguments, /*acceptsGaps=*/status != kCouldNotCheck);
  }
  printSummary(result, arguments);
  if (!arguments.exportFixes.empty()) {
    if (llvm::Error error = exportFixes(result, arguments)) return error;
  }
  return status;
}

llvm::Expected<ExitStatus> run(std::vector<const char*> words) {
  llvm::Expected<CommandLine> arguments = parseCommandLine(std::move(words));
  if (!arguments) return arguments.takeError();
  if (arguments->action == Action::Help) {
    llvm::outs() << helpText();
    return kClean;
  }
  if (arguments->action == Action::Version) {
    llvm::outs() << "tensor-tidy " TENSOR_TIDY_VERSION " (needs LLVM " << LLVM_VERSION_MAJOR
                 << ", built with LLVM version " << LLVM_VERSION_STRING ")\n";
    return kClean;
  }
  if (arguments->action == Action::Explain) return explain(arguments->explained);
  llvm::Expected<Configuration> configuration = configurationOf(*arguments);
  if (!configuration) return configuration.takeError();
  return arguments->action == Action::ListChecks ? listChecks(*arguments, *configuration)
                                                 : check(*arguments, *configuration);
}

}  // namespace
}  // namespace tensor_tidy::driver

int main(int argc, char** argv) {
  using namespace tensor_tidy;
  // A full quota is an error to handle, and no reason to die.
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);
  llvm::Expected<driver::ExitStatus> status = driver::run({argv, argv + argc});
  llvm::outs().flush();
  if (status && llvm::outs().has_error())
    status = report::failure("cannot write the report: " + llvm::outs().error().message());
  llvm::outs().clear_error();
  if (status) return *status;
  llvm::errs() << "tensor-tidy: error: " << report::printable(llvm::toString(status.takeError())) << '\n';
  return driver::kCouldNotCheck;
}
