// tensor-dtype-mismatch and tensor-layout-mismatch, where memory that was wrapped to receive an output stays unfilled
#include "checker/checks/evidence.h"

namespace tensor_tidy {
namespace {

class MisfitCheck final : public Observer {
 public:
  void on(const Machine&, const Use& use) override {
    const auto* pointer = std::get_if<Pointer>(&use.value);
    const View* view = pointer && pointer->source ? &pointer->source->view : viewIn(use.value);
    if (view && view->borrow) read_.insert(view->borrow->site);
  }

  void on(const Machine& machine, const Wrap& wrap) override { on(machine, Use{wrap.memory}); }

  void on(const Machine& machine, const Misfit& misfit) override {
    const Borrow& borrow = *misfit.header.borrow;
    // A header that has served its purpose is a variable like any other.
    if (read_.contains(borrow.site) || machine.memory.cell(misfit.header.buffer).writes.all != borrow.writes) return;
    const bool hasOtherType = machine.solver.differ(misfit.header.typeCode, misfit.output.typeCode);
    machine.journal.report(
        {hasOtherType ? "tensor-dtype-mismatch" : "tensor-layout-mismatch",
         machine.memory.location,
         llvm::formatv("the output is {0}, but the {1} over {2} is {3}, so it gets new memory and {2} stays unfilled",
                       spell(machine, misfit.output), misfit.header.family->noun, borrow.owner,
                       spell(machine, misfit.header)),
         {{borrow.site, "borrows the memory of " + borrow.owner + " here"}},
         borrow.origin});
  }

 private:
  std::set<Location> read_;
};

}  // namespace

std::unique_ptr<Observer> makeMisfitCheck() { return std::make_unique<MisfitCheck>(); }

}  // namespace tensor_tidy
