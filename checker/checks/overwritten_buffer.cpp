// tensor-overwritten-buffer
#include "checker/checks/evidence.h"

namespace tensor_tidy {
namespace {

class OverwrittenBufferCheck final : public Observer {
 public:
  void on(const Machine& machine, const Samples& samples) override {
    const View& earlier = samples.earlier;
    const View& later = samples.later;
    if (earlier.buffer != later.buffer || !machine.solver.areEqual(earlier.offset, later.offset)) return;
    if (!later.family->isTensor || machine.memory.deathOf(later.buffer)) return;
    const bool isBorrowedAgain = earlier.borrow->writes < later.borrow->writes;
    const bool isKeptAgain =
        earlier.borrow->writes == later.borrow->writes && earlier.writesWhenKept < later.writesWhenKept;

    if ((!isBorrowedAgain && !isKeptAgain) || !surelyShares(machine, earlier) || !surelyShares(machine, later)) return;
    const Borrow& borrow = *earlier.borrow;
    Finding finding{"tensor-overwritten-buffer",
                    machine.memory.location,
                    llvm::formatv("{0}s kept as separate samples all borrow {1}, which is refilled between them",
                                  later.family->noun, borrow.owner),
                    {{borrow.site, "borrows the memory of " + borrow.owner + " here"}}};
    finding.origin = borrow.origin;
    finding.site = later.borrow->origin.location;
    llvm::append_range(finding.notes, earlier.sharing.history);
    // A copy is of use only when it is made after the buffer was filled.
    const bool isFilledFirst = isBorrowedAgain && later.writesWhenKept == later.borrow->writes;
    if (isFilledFirst && borrow.canAppendClone && borrow.frame == later.borrow->frame)
      finding.remedy = {Remedy::Kind::CloneBorrow};
    finding.advice = {finding.location, "keep a clone() of each sample"};
    machine.journal.report(std::move(finding));
  }
};

}  // namespace

std::unique_ptr<Observer> makeOverwrittenBufferCheck() { return std::make_unique<OverwrittenBufferCheck>(); }

}  // namespace tensor_tidy
