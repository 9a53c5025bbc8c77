#include "checker/frontend/check_program.h"

#include <llvm/Support/thread.h>

#include "checker/checks/check.h"
#include "checker/checks/dispatch_arms.h"
#include "checker/checks/findings.h"
#include "checker/fixes/planner.h"

namespace tensor_tidy {

ProgramResult checkProgram(const Program& program, const AnalysisOptions& options,
                           llvm::ArrayRef<LibraryModel*> libraries) {
  const std::vector<std::unique_ptr<Observer>> checks = makeChecks();
  std::vector<Observer*> observers = pointersIn(checks);
  Wraps wraps;
  observers.push_back(&wraps);
  UnitAnalysis analysis = analyseUnit(program, options, libraries, observers);
  markLatentArms(analysis.runs);
  std::vector<Fault> faults = chooseFaults(program, analysis);
  planFixes(program, analysis, wraps, faults);
  return {joinByPlace(program, std::move(faults)), judgeSites(program, analysis, libraries), std::move(analysis.gaps)};
}

void runOnLargeStack(llvm::function_ref<void()> work) {
  // Only what is touched is committed.
  constexpr unsigned kStackBytes = 1U << 30;
  llvm::thread(std::optional(kStackBytes), work).join();
}

}  // namespace tensor_tidy
