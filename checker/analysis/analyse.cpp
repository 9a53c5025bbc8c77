#include "checker/analysis/analyse.h"

#include "checker/analysis/interpreter.h"
#include "checker/analysis/slice.h"
#include "checker/ir/walk.h"

namespace tensor_tidy {
namespace {

llvm::DenseSet<const Function*> findRelevant(const Program& program, llvm::ArrayRef<LibraryModel*> libraries) {
  llvm::DenseMap<const Function*, std::vector<const Function*>> callers;
  std::vector<const Function*> pending;
  for (const Function* function : program.definitions) {
    for (const Function* callee : function->body->callees) {
      callers[callee].push_back(function);
      if (callee->body) continue;
      for (LibraryModel* library : libraries) {
        if (library->notice(*callee) && callers[callee].size() == 1) pending.push_back(callee);
      }
    }
  }
  llvm::DenseSet<const Function*> relevant;
  while (!pending.empty()) {
    const Function* callee = pending.back();
    pending.pop_back();
    for (const Function* caller : callers.lookup(callee)) {
      if (relevant.insert(caller).second) pending.push_back(caller);
    }
  }
  return relevant;
}

llvm::DenseMap<const Function*, SiteKind> findSiteKinds(const Program& program,
                                                        llvm::ArrayRef<LibraryModel*> libraries) {
  llvm::DenseMap<const Function*, SiteKind> kinds;
  for (const Function& function : program.functions) {
    for (const LibraryModel* library : function.isUser ? llvm::ArrayRef<LibraryModel*>() : libraries) {
      if (const SiteKind kind = library->siteOf(function); kind != SiteKind::None) kinds[&function] = kind;
    }
  }
  return kinds;
}

}  // namespace

UnitAnalysis analyseUnit(const Program& program, const AnalysisOptions& options,
                         llvm::ArrayRef<LibraryModel*> libraries, llvm::ArrayRef<Observer*> observers) {
  UnitFacts unit{
      libraries, findRelevant(program, libraries), findSiteKinds(program, libraries), findIdleStatements(program), {}};
  std::vector<Run> runs;
  std::vector<Note> gaps;
  const auto run = [&](const Function& function) {
    Machine machine(program, options, observers);
    machine.entry = &function;
    const bool isFinished = Interpreter(machine, unit).analyse(function);
    runs.push_back(machine.journal.finish());
    return isFinished;
  };
  for (const Function* function : program.definitions) {
    if (!unit.relevant.contains(function) || program.isImported(*function)) continue;
    const bool isFinished = run(*function);
    if (function->body->isTooDeep) {
      gaps.push_back({function->location, "part of '" + function->name + "' is nested too deeply to analyse"});
    } else if (!isFinished) {
      gaps.push_back({function->location, "the analysis of '" + function->name + "' ran out of steps"});
    }
  }
  llvm::DenseSet<const Function*> onTheWay;
  llvm::DenseSet<Location> origins;
  for (const Run& own : runs) {
    for (const Fault& fault : own.faults) {
      if (!program.isImported(fault.finding.origin.location)) continue;
      origins.insert(fault.finding.origin.location);
      onTheWay.insert_range(fault.callees);
    }
  }
  const auto isOrigin = [&](const Expr& expr) { return origins.contains(expr.location); };
  for (const Function* function : program.definitions) {
    if (program.isImported(*function) && (onTheWay.contains(function) || anyExpr(*function->body->statement, isOrigin)))
      run(*function);
  }
  return {std::move(runs), std::move(unit.sites), std::move(unit.followed), std::move(gaps), std::move(unit.relevant)};
}

}  // namespace tensor_tidy
