#include "checker/frontend/check_program.h"

#include <llvm/Support/thread.h>

#include "checker/analysis/linkage.h"
#include "checker/checks/check.h"
#include "checker/checks/dispatch_arms.h"
#include "checker/checks/findings.h"
#include "checker/checks/imported_code.h"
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
  keepOwnFaults(program, faults);
  std::erase_if(analysis.runs, [&](const Run& run) { return program.isImported(*run.entry); });
  // Whether an edit suits all the users of the code cannot be seen from one of them.
  if (program.positions.size() <= program.ownLocations) planFixes(program, analysis, wraps, faults);
  std::vector<Site> sites = judgeSites(program, analysis, libraries);
  keepOwnVerdicts(program, sites);
  return {joinByPlace(program, std::move(faults)), std::move(sites), std::move(analysis.gaps),
          linkageOf(program, analysis.relevant, libraries)};
}

void runOnLargeStack(llvm::function_ref<void()> work) {
  // Only what is touched is committed.
  constexpr unsigned kStackBytes = 1U << 30;
  llvm::thread(std::optional(kStackBytes), work).join();
}

}  // namespace tensor_tidy
