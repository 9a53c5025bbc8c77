// tensor-readonly-write
#include "checker/checks/evidence.h"

namespace tensor_tidy {
namespace {

class ReadOnlyCheck final : public Observer {
 public:
  void on(const Machine& machine, const Write& write) override {
    check(machine, write.view, "'" + write.operation + "'");
  }

  void on(const Machine& machine, const Access& access) override {
    if (access.isWrite && access.pointer.source) check(machine, access.pointer.source->view, "the assignment");
  }

  void on(const Machine& machine, const RawCopy& copy) override {
    if (copy.to.source) check(machine, copy.to.source->view, "the copy");
  }

 private:
  void check(const Machine& machine, const View& view, const std::string& writer) {
    if (!view.borrow || !view.borrow->isReadOnly || !surelyShares(machine, view)) return;
    Finding finding{
        "tensor-readonly-write",
        machine.memory.location,
        llvm::formatv("{0} writes in place to {1}, which is const", writer, view.borrow->owner),
        {{view.borrow->site, "borrows the memory of " + view.borrow->owner + " here; clone() it before writing"}}};
    finding.origin = view.borrow->origin;
    llvm::append_range(finding.notes, view.sharing.history);
    machine.journal.report(std::move(finding));
  }
};

}  // namespace

std::unique_ptr<Observer> makeReadOnlyCheck() { return std::make_unique<ReadOnlyCheck>(); }

}  // namespace tensor_tidy
