#include "checker/fixes/planner.h"

#include <llvm/ADT/STLExtras.h>

#include "checker/checks/findings.h"
#include "checker/fixes/rewrites.h"
#include "checker/ir/walk.h"

namespace tensor_tidy {
namespace {

class Planner {
 public:
  Planner(const Program& program, const UnitAnalysis& analysis, const Wraps& wraps) : wraps_(wraps) {
    for (const Run& run : analysis.runs) {
      for (const Fault& fault : run.faults) {
        byOrigin_[fault.finding.origin.location].push_back({&run, &fault});
        if (fault.finding.remedy.expr) holderOf_[fault.finding.remedy.expr] = nullptr;
      }
    }
    for (const Function* function : program.definitions) {
      forEachExpr(*function->body->statement, [&](const Mention& mention) {
        if (holderOf_.contains(mention.expr)) holderOf_[mention.expr] = function;
        if (byOrigin_.contains(mention.expr->location)) functionsAt_[mention.expr->location].insert(function);
      });
    }
  }

  std::vector<Edit> plan(const Finding& finding) const {
    const std::vector<Edit> edits = editsFor(finding);
    if (edits.empty()) return {};
    llvm::DenseSet<const Function*> faulty;
    for (const auto& [run, other] : byOrigin_.at(finding.origin.location)) {
      if (other->feasibility.kind == Feasibility::Kind::Doubtful) continue;
      // A borrow that reads the wrong thing may need more than a copy, and two edits there could collide.
      if (misreads(other->finding.check) && !misreads(finding.check)) return {};
      if (other->finding.check != finding.check) continue;
      // A later use of the same dead view has no remedy of its own, and needs none.
      if (other->finding.remedy.kind == Remedy::Kind::None && finding.check != "tensor-layout-mismatch") continue;
      if (editsFor(other->finding) != edits) return {};
      faulty.insert(run->entry);
    }
    // Another file may instantiate a header's template in another way, and this file may do so with no fault.
    const auto mayDiffer = [&](const Function* function) {
      return function->isInstantiation &&
             (function->isInHeader ||
              (functionsAt_.at(finding.origin.location).size() > 1 && !faulty.contains(function)));
    };
    return llvm::any_of(functionsAt_.lookup(finding.origin.location), mayDiffer) ? std::vector<Edit>() : edits;
  }

 private:
  std::vector<Edit> editsFor(const Finding& finding) const {
    const Remedy& remedy = finding.remedy;
    const Location site = finding.origin.location;
    const Function* holder = holderOf_.lookup(remedy.expr);
    if (remedy.expr && (!holder || (holder->isInstantiation && holder->isInHeader))) return {};
    switch (remedy.kind) {
      case Remedy::Kind::None:
        return {};
      case Remedy::Kind::NameDtype:
        return wraps_.nameDtype(site);
      case Remedy::Kind::CloneBorrow:
        return wraps_.appendClone(site, finding.check == "tensor-overwritten-buffer");
      case Remedy::Kind::CloneResult:
        return wraps_.mayBeCopied(site) ? cloneResult(remedy) : std::vector<Edit>();
      case Remedy::Kind::ContiguousOperand:
        return {{Edit::Kind::InsertAfter, remedy.expr->range, ".contiguous()"}};
      case Remedy::Kind::ContiguousVariable:
        return holder ? makeVariableContiguous(remedy, *holder) : std::vector<Edit>();
      case Remedy::Kind::OwnShape:
        return ownShape(remedy, *holder);
      case Remedy::Kind::AssignResult:
        return assignResult(remedy);
    }
    llvm_unreachable("every remedy is handled");
  }

  const Wraps& wraps_;
  llvm::DenseMap<Location, std::vector<std::pair<const Run*, const Fault*>>> byOrigin_;
  llvm::DenseMap<const Expr*, const Function*> holderOf_;
  llvm::DenseMap<Location, llvm::DenseSet<const Function*>> functionsAt_;
};

}  // namespace

void planFixes(const Program& program, const UnitAnalysis& analysis, const Wraps& wraps, std::vector<Fault>& chosen) {
  if (llvm::all_of(chosen, [](const Fault& fault) { return fault.finding.remedy.kind == Remedy::Kind::None; })) return;
  const Planner planner(program, analysis, wraps);
  for (Fault& fault : chosen) fault.finding.fix = planner.plan(fault.finding);
}

}  // namespace tensor_tidy
