// The start and the end of a watched process.
#include <link.h>
#include <sys/auxv.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "runtime/core/asan.h"
#include "runtime/core/helper.h"
#include "runtime/core/hook.h"
#include "runtime/core/libraries.h"
#include "runtime/core/margins.h"
#include "runtime/core/release.h"
#include "runtime/core/report.h"
#include "runtime/core/session.h"
#include "runtime/link/restart.h"
#include "runtime/process/exec_hooks.h"
#include "runtime/process/modules.h"
#include "runtime/process/sanitizer_hooks.h"
#include "runtime/process/thread_hooks.h"

namespace tensorsan::hooks {

TENSORSAN_HOOK(void, onImmediateExit, "_exit", int status) { real::onImmediateExit(exitStatusFor(status)); }
TENSORSAN_HOOK(void, onImmediateExitOfC, "_Exit", int status) { real::onImmediateExitOfC(exitStatusFor(status)); }

namespace {

/// Whether a watched library comes before this runtime in the loader's search order, and so bypasses its hooks.
bool isBehindLibraries() {
  const auto comesFirst = [](dl_phdr_info* module, size_t, void*) -> int {
    if (module->dlpi_addr == moduleAround(reinterpret_cast<void*>(&isBehindLibraries)).base) return 1;
    return isWatchedFile(module->dlpi_name) ? 2 : 0;
  };
  return dl_iterate_phdr(comesFirst, nullptr) == 2;
}

/// An extension that was built with --cxxflags needs its AddressSanitizer from the start of the process, which is long
/// before the import.
void preloadAsanForPython(char** arguments) {
  const std::string program = programPath();
  if (underAsan() || !program.substr(program.rfind('/') + 1).starts_with("python")) return;
  // The path that was started tells of a virtual environment, and the real one does not.
  std::vector<std::string> question = {kFindAsanCommand, reinterpret_cast<const char*>(getauxval(AT_EXECFN))};
  for (char** argument = arguments; *argument != nullptr; ++argument) question.emplace_back(*argument);
  const HelperResult asan = runHelper(std::move(question));
  // If there is none after all, the extension says so when it is loaded.
  if (asan.succeeded && !asan.output.empty()) restartWith(runtimeFolder().c_str(), asan.output.c_str(), arguments);
}

/// Registered before the program's own handlers and destructors, so it runs after them.
void atExit(int status, void* /*unused*/) {
  // The handler's test framework has been destroyed.
  setReportHandler(nullptr);
  checkMarginsOfLiveBlocks();
  refuseUnseenLibraries();
  // If the program has corrupted the heap around one of them, the allocator must get to notice.
  releaseHeldBlocks();
  if (exitStatusFor(status) == status) return;
  std::fflush(nullptr);
  real::onImmediateExit(exitStatusFor(status));
}

[[gnu::constructor]] void atStart(int /*count*/, char** arguments) {
  findSystemFunctions();
  if (!finishRestart()) preloadAsanForPython(arguments);
  if (isBehindLibraries())
    failToAttach("this program", "its libraries were loaded before the runtime; run it as 'tensorsan -- PROGRAM'");
  joinSanitizers();
  ++counters().startedProcesses;
  if (underAsan()) markWatched();
  watchChildren();
  watchModules();
  unblockFaults();
  on_exit(atExit, nullptr);
}

}  // namespace
}  // namespace tensorsan::hooks

extern "C" TENSORSAN_EXPORT void tensorsan_refuse(const char* module, const char* reason) {
  tensorsan::failToAttach(module, reason);
}

extern "C" TENSORSAN_EXPORT void tensorsan_set_report_handler(tensorsan::ReportHandler handler) {
  tensorsan::setReportHandler(handler);
}
