// tensor-ivalue-mismatch and tensor-unchecked-ivalue
#include "checker/checks/evidence.h"

namespace tensor_tidy {
namespace {

class IValueCheck final : public Observer {
 public:
  void on(const Machine& machine, const Conversion& conversion) override {
    const Location here = machine.memory.location;
    // What a failed call left unset belongs to the handling of that failure.
    if (conversion.isUnset && machine.state.caught) return;
    if (!conversion.actual.empty()) {
      const std::string subject = conversion.modelCall != 0 ? "the model's result" : "the value";
      Finding finding{"tensor-ivalue-mismatch", here,
                      llvm::formatv("'{0}' is called, but {1} is {2}", conversion.method, subject, conversion.actual)};
      finding.notes.push_back({conversion.modelCall, "the model is called here"});
      if (!conversion.advice.empty()) finding.notes.push_back({here, "read it with " + conversion.advice});
      finding.origin = {conversion.modelCall, machine.currentCalls};
      finding.site = here;
      finding.throws = true;
      machine.journal.report(std::move(finding));
    } else if (conversion.modelCall != 0 && !conversion.isGuarded && !triesKinds(machine)) {
      machine.journal.report(
          {"tensor-unchecked-ivalue",
           here,
           llvm::formatv("'{0}' is called on a model's result with no test of its kind", conversion.method),
           {{conversion.modelCall,
             "the model's signature is unknown; name its archive with --model, or test the result"}},
           {conversion.modelCall},
           here});
    }
  }

  void on(const Machine& machine, const TupleIndex& index) override {
    if (index.index >= 0 && index.index < index.size) return;
    machine.journal.report(
        {"tensor-ivalue-mismatch", machine.memory.location,
         llvm::formatv("index {0} is read, but there are only {1} elements", index.index, index.size)});
  }

 private:
  /// A program may find a value's kind by trying one conversion, and another when that throws.
  static bool triesKinds(const Machine& machine) {
    const auto isCaught = [](const Outcomes::Entry& outcome) { return outcome->kind == Outcome::Kind::Caught; };
    return machine.expectsThrow || llvm::any_of(machine.state.outcomes.all(), isCaught);
  }
};

}  // namespace

std::unique_ptr<Observer> makeIValueCheck() { return std::make_unique<IValueCheck>(); }

}  // namespace tensor_tidy
