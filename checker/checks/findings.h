// Chooses which of the runs' faults to report, so that one fault gets one finding however many paths reach it.
#pragma once

#include "checker/analysis/analyse.h"

namespace tensor_tidy {

/// Where a caller's run has covered the route, it replaces the warnings of the run on unknown arguments. It also
/// replaces the errors that only some arguments lead to, when there can be no other callers.
bool isReplacedByCallers(const Run& run, const Fault& fault, const Routes& followed);
/// A template's instantiation is written for the arguments of its callers, so a fault that needs others is latent.
Feasibility feasibilityIn(const Run& run, const Fault& fault);

/// Whether the check is one of the ways to misread a buffer. The first in the registry explains the others.
bool misreads(llvm::StringRef check);

/// A manifest fault is an error, and a latent one a warning. A helper that is wrong by itself gets one finding, and
/// one that is wrong for some callers gets one for each.
std::vector<Fault> chooseFaults(const Program& program, const UnitAnalysis& analysis);

/// Makes one of the findings that one statement shows for one caller, such as a return of three views.
std::vector<Fault> joinByPlace(const Program& program, std::vector<Fault> faults);

}  // namespace tensor_tidy
