// The list of checks. Each observes the events of a path, reads its state, and writes to the journal.
#pragma once

#include <llvm/Support/FormatVariadic.h>

#include <map>
#include <memory>
#include <set>

#include "checker/analysis/geometry.h"
#include "checker/analysis/machine.h"

namespace tensor_tidy {

using MakeCheck = std::unique_ptr<Observer>();

/// These look for faults. A warning is made by the same object as the error that it stands in for.
MakeCheck makeDtypeCheck, makeDtypeAccessCheck, makeOverrunCheck, makeDanglingBufferCheck, makeDanglingShapeCheck,
    makeOverwrittenBufferCheck, makeLayoutCheck, makeRowCheck, makeMisfitCheck, makeDeviceCheck, makeDeleterCheck,
    makeReadOnlyCheck, makeIValueCheck, makeModelInputCheck, makeMaskCheck, makeDiscardedResultCheck;
/// These say, for each property of a site, whether the path proves it.
MakeCheck makeDtypeProof, makeSizeProof, makeLayoutProof, makeLifetimeProof, makeDeviceProof, makeKindProof;

inline std::vector<std::unique_ptr<Observer>> makeChecks() {
  std::vector<std::unique_ptr<Observer>> checks;
  for (MakeCheck* make : {makeDtypeCheck,         makeDtypeAccessCheck,
                          makeOverrunCheck,       makeDanglingBufferCheck,
                          makeDanglingShapeCheck, makeOverwrittenBufferCheck,
                          makeLayoutCheck,        makeRowCheck,
                          makeMisfitCheck,        makeDeviceCheck,
                          makeDeleterCheck,       makeReadOnlyCheck,
                          makeIValueCheck,        makeModelInputCheck,
                          makeMaskCheck,          makeDiscardedResultCheck,
                          makeDtypeProof,         makeSizeProof,
                          makeLayoutProof,        makeLifetimeProof,
                          makeDeviceProof,        makeKindProof}) {
    checks.push_back(make());
  }
  return checks;
}

}  // namespace tensor_tidy
