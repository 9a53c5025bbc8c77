#include "testcases/harness/checker_run.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>

namespace tensor_tidy::cases {
namespace {

void writeProject(const std::vector<const Program*>& programs, const Settings& settings) {
  llvm::json::Array database;
  for (const Program* program : programs) {
    const Command command =
        Command{settings.compiler} + settings.compileFlags(program->library) + Command{"-c", program->source};
    database.push_back(llvm::json::Object{{"directory", program->source.parent_path().string()},
                                          {"file", program->source.string()},
                                          {"arguments", llvm::json::Array(command)}});
  }
  writeFile(settings.work / "compile_commands.json",
            llvm::formatv("{0:2}", llvm::json::Value(std::move(database))).str());
  // Shields the cases from the configuration of whatever project encloses the work folder.
  writeFile(settings.work / ".clang-tidy", "Checks: '-*,tensor-*'\n");
}

void distribute(const Completed& done, const std::vector<const Program*>& programs, const Path& work,
                std::map<const Program*, Checked>& results) {
  std::vector<Finding> findings = readFindings(done.out);
  bool anyError = false;
  for (Finding& finding : findings) {
    finding.file = (work / finding.file).lexically_normal();
    anyError |= finding.severity == "error";
  }
  std::vector<Site> sites = readSites(done.out);
  for (Site& site : sites) site.file = (work / site.file).lexically_normal();
  std::string summary;
  for (const llvm::StringRef line : llvm::split(done.err, '\n')) {
    const bool isStep = line.starts_with("[");
    if (!isStep) summary += line.str() + '\n';
  }
  const std::string said = llvm::formatv("tensor-tidy ended with status {0}:\n{1}", done.status, summary);
  bool anyNamed = false;
  for (const Program* program : programs) {
    Checked& result = results[program];
    const Path folder = program->source.parent_path() / "";
    for (const Finding& finding : findings) {
      if (finding.file.starts_with(folder.string())) result.findings.push_back(finding);
    }
    llvm::copy_if(sites, std::back_inserter(result.sites),
                  [&](const Site& site) { return site.file == program->source; });
    // The summary lists each file that does not compile or was not fully analysed, whatever the status is.
    if (llvm::StringRef(summary).contains("\n  " + program->source.lexically_relative(work).string() + "\n")) {
      result.trouble = said;
      anyNamed = true;
    }
  }
  if (done.status == (anyError ? 1 : 0) || (done.status == 2 && anyNamed)) return;
  for (const Program* program : programs) results[program].trouble = said;
}

}  // namespace

std::map<const Program*, Checked> check(const std::vector<const Program*>& programs, const Settings& settings,
                                        const Command& options) {
  std::map<Command, std::vector<const Program*>> groups;
  for (const Program* program : programs) groups[program->expectation.checkerOptions].push_back(program);

  std::map<const Program*, Checked> results;
  for (const auto& [groupOptions, group] : groups) {
    writeProject(group, settings);
    const Command command =
        Command{settings.checker, "--sites", "--verbose", "-p", settings.work} + groupOptions + options;
    distribute(run(command, settings.work), group, settings.work, results);
  }
  return results;
}

}  // namespace tensor_tidy::cases
