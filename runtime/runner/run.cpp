#include "runtime/runner/run.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>
#include <sys/wait.h>

#include <cstdlib>
#include <tuple>

#include "checker/report/outputs.h"
#include "runtime/core/protocol.h"
#include "runtime/core/wording.h"
#include "runtime/dump/run_folder.h"
#include "runtime/runner/child.h"
#include "runtime/runner/files.h"
#include "runtime/runner/findings.h"
#include "runtime/runner/layout.h"
#include "runtime/runner/suppressions.h"

namespace tensorsan {
namespace {

namespace fs = llvm::sys::fs;

/// What the user has set comes later, and so wins.
void prepend(const char* variable, const std::string& value) {
  const char* present = std::getenv(variable);
  setenv(variable, (present != nullptr && *present != '\0' ? value + ":" + present : value).c_str(), 1);
}

llvm::Error prepare(const RunRequest& request, const std::string& session) {
  std::string runtime = supportPath(kRuntimeFile);
  if (!fs::exists(runtime)) return llvm::createStringError("the runtime is missing: " + runtime);
  // LD_PRELOAD has no quoting.
  if (runtime.find_first_of(" :") != std::string::npos) {
    const std::string link = session + "/" + kRuntimeFile;
    if (const auto error = fs::create_link(runtime, link)) return llvm::createFileError(link, error);
    runtime = link;
  }
  prepend("LD_PRELOAD", runtime);
  prepend("ASAN_OPTIONS", kAsanDefaults);
  prepend("UBSAN_OPTIONS", "halt_on_error=1:print_stacktrace=1");
  setenv(kOptionsVariable, spell(request.options).c_str(), 1);
  setenv(kSessionVariable, session.c_str(), 1);
  return llvm::writeToOutput(session + kCountersFile, [](llvm::raw_ostream& out) {
    out.write_zeros(sizeof(Counters));
    return llvm::Error::success();
  });
}

std::vector<std::string> findGaps(const Counters& counters) {
  std::vector<std::string> gaps;
  if (counters.failedProcesses > 0) gaps.emplace_back("the runtime could not attach to a process, as said above");
  if (counters.watchedProcesses == 0 && gaps.empty()) {
    gaps.emplace_back(
        counters.startedProcesses == 0
            ? "no process was watched: the program is static or set-user-id, or did not start"
            : "no process was watched: none used LibTorch, OpenCV, ONNX Runtime or OpenVINO as a shared library");
  }
  return gaps;
}

std::string counted(uint64_t count, const char* one, const char* many) {
  return withCommas(count) + " " + (count == 1 ? one : many);
}

void printSummary(const Counters& counters) {
  llvm::errs() << "tensorsan: " << counted(counters.reports, "report", "reports");
  if (counters.repeats > 0) llvm::errs() << ", " << counted(counters.repeats, "repeat", "repeats") << " merged";
  if (counters.suppressed > 0) llvm::errs() << ", " << withCommas(counters.suppressed) << " suppressed";
  llvm::errs() << "; " << counted(counters.borrows, "borrow", "borrows") << " checked ("
               << withCommas(counters.borrowsOfUnknownExtent) << " of unknown extent";
  if (counters.borrowsOfUnknownType > 0)
    llvm::errs() << ", " << withCommas(counters.borrowsOfUnknownType) << " of unknown type";
  llvm::errs() << ") in " << counted(counters.watchedProcesses, "process", "processes") << "\n";
}

llvm::Error checkOutput(const RunRequest& request) {
  return tensor_tidy::report::checkReplaceable("--output", request.output, tensor_tidy::report::Output::Report);
}

llvm::Error writeFindings(const RunRequest& request, const std::string& session, const std::vector<std::string>& gaps) {
  // The program may have written a file of that name meanwhile.
  if (llvm::Error error = checkOutput(request)) return error;
  tensor_tidy::report::Report findings = collectFindings(contentsOf(session + kReportsFile));
  for (const std::string& gap : gaps) findings.gaps.push_back({{}, gap});
  return llvm::writeToOutput(request.output.empty() ? "-" : request.output, [&](llvm::raw_ostream& out) {
    tensor_tidy::report::write(*request.format, findings, out);
    return llvm::Error::success();
  });
}

}  // namespace

llvm::Expected<int> run(RunRequest request) {
  if (auto suppressions = Suppressions::read(request.options.suppressions); !suppressions)
    return suppressions.takeError();
  if (llvm::Error error = checkOutput(request)) return error;
  llvm::SmallString<128> folder;
  if (const auto error = fs::createUniqueDirectory("tensorsan", folder)) return llvm::createFileError(folder, error);
  if (const auto error = fs::make_absolute(folder)) return llvm::createFileError(folder, error);
  const std::string session = folder.str().str();
  const llvm::scope_exit cleanUp([&] { std::ignore = fs::remove_directories(session); });
  std::string& dumpFolder = request.options.dump;
  if (!dumpFolder.empty()) {
    if (llvm::Error error = dump::createRunFolder(dumpFolder).moveInto(dumpFolder)) return error;
  }
  if (llvm::Error error = prepare(request, session)) return error;

  auto status = runChild(request.command, request.format && request.output.empty());
  if (!status) return status.takeError();
  // A command that was killed has failed already, and whoever killed it does not want to wait.
  const bool leftProcesses = request.wait && !WIFSIGNALED(*status) && !awaitOrphans(*request.wait);

  const std::string bytes = contentsOf(session + kCountersFile);
  if (bytes.size() != sizeof(Counters))
    return llvm::createStringError("the program removed the run's records in " + session);
  const auto& counters = *reinterpret_cast<const Counters*>(bytes.data());
  std::vector<std::string> gaps = findGaps(counters);
  if (leftProcesses) {
    gaps.emplace_back(
        "the command left processes that are still running; give them longer with --wait=SECONDS, or leave them "
        "unjudged with --wait=none");
  }
  if (!dumpFolder.empty()) {
    if (llvm::Error error = dump::finishRunFolder(dumpFolder)) gaps.push_back(llvm::toString(std::move(error)));
  }
  for (const std::string& gap : gaps) llvm::errs() << "tensorsan: " << gap << "\n";
  if (counters.watchedProcesses > 0 && (!request.quiet || counters.reports > 0)) printSummary(counters);
  if (request.format) {
    if (llvm::Error error = writeFindings(request, session, gaps)) return error;
  }
  if (counters.reports > 0) return W_EXITCODE(request.options.exitCode, 0);
  return gaps.empty() || WIFSIGNALED(*status) ? *status : W_EXITCODE(kUsageStatus, 0);
}

}  // namespace tensorsan
