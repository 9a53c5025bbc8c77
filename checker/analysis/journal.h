// Records what the checks say of each path. Only when a run is over is it known which of the faults are errors.
#pragma once

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include "checker/analysis/feasibility.h"
#include "checker/analysis/finding.h"
#include "checker/analysis/sites.h"

namespace tensor_tidy {

class Machine;

/// A statement, and a function on the way to it.
using Route = std::pair<const Stmt*, const Function*>;
using Routes = llvm::DenseSet<Route>;

/// What one run says of one property of a site: proved when there is no `doubt`.
struct Visit {
  Location site = 0;
  Property property = Property::Dtype;
  std::string doubt = {};
};

struct Fault {
  Finding finding;
  Feasibility feasibility = {};
  std::vector<Location> callsToOrigin = {};   ///< Outermost first.
  std::vector<const Function*> callees = {};  ///< Those on the way to the origin, and to the finding.
  std::vector<Note> calls = {};               ///< Those that led to the finding, each with the name of its callee.
  const Stmt* statement = nullptr;
  const Function* function = nullptr;  ///< The one that the statement is in.
  bool needsSomeInputs = false;
  const Function* entry = nullptr;
  Location shownAt = 0;  ///< Set when it shows in another unit, and the finding is at the call that leads there.
};

/// The analysis of one function on unknown arguments, with all that it calls.
struct Run {
  const Function* entry = nullptr;
  std::vector<Visit> visits = {};
  std::vector<Fault> faults = {};
  /// The user's functions that it called and did not follow.
  llvm::DenseSet<const Function*> unfollowed = {};
  /// Why a path was dropped, worded for any site. Empty when none was.
  std::string drop = {};
};

class Journal {
 public:
  explicit Journal(const Machine& machine) : machine_(machine) {}

  // For the checks. Each speaks of the current path.
  void report(Finding finding);
  void prove(Location site, Property property);
  void doubt(Location site, Property property, llvm::function_ref<std::string()> explain);

  // For the interpreter.
  /// The current path has been through a statement.
  void arrive();
  /// How many faults so far throw within a `try` that expects it.
  unsigned expectedThrows() const { return expectedThrows_; }
  void noteUnfollowed(const Function& function) { run_.unfollowed.insert(&function); }
  /// No later visit is a proof, nor one from `firstVisit` on, to which the dropped path could have come round again.
  void noteDrop(ReasonId reason, std::size_t firstVisit);

  /// A loop's body is run until its widened state is confirmed, and only that last run counts.
  struct Mark {
    std::size_t visits = 0;
    std::size_t reports = 0;
  };
  Mark mark();
  void discardSince(Mark mark);
  /// What was said since the mark holds only for some iterations.
  void doubtSince(Mark mark, ReasonId reason);
  void doubtSweep(Mark mark, Symbol count, ReasonId reason);
  /// The iteration that stands for all the others judges their indices.
  void endUnrolling(Mark mark);

  Run finish();

 private:
  struct Report {
    Fault fault;
    Witness witness;
    ReasonId doubt = ReasonId::None;
  };

  std::string explain(ReasonId reason) const;
  void doubtProofs(std::size_t first, ReasonId reason);

  const Machine& machine_;
  Run run_;
  std::vector<Report> reports_;
  std::unordered_map<Key, Arrivals> arrivals_;
  llvm::DenseSet<Key> visitsSinceMark_;
  unsigned expectedThrows_ = 0;
  ReasonId drop_ = ReasonId::None;
};

}  // namespace tensor_tidy
