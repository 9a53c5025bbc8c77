// tensor-model-input
#include "checker/checks/evidence.h"

namespace tensor_tidy {
namespace {

class ModelInputCheck final : public Observer {
 public:
  void on(const Machine& machine, const ModelArity& arity) override {
    if (arity.given >= arity.least && arity.given <= arity.most) return;
    const std::string takes = arity.least == arity.most ? std::to_string(arity.most)
                                                        : llvm::formatv("{0} to {1}", arity.least, arity.most).str();
    report(machine, llvm::formatv("{0} takes {1} input{2}, but is given {3}", arity.model, takes,
                                  arity.most == 1 ? "" : "s", arity.given));
  }

  void on(const Machine& machine, const ModelInput& input) override {
    if (!input.givenKind.empty()) {
      report(machine, llvm::formatv("input {0} of {1} must be {2}, but is {3}", input.position + 1, input.model,
                                    input.expectedKind, input.givenKind));
      return;
    }
    const Element given = input.tensor ? elementOf(*input.tensor) : Element::Unknown;
    const bool isIndex = input.takesInt32 && given == Element::Int32;
    if (given == Element::Unknown || input.expected == Element::Unknown || given == input.expected || isIndex) return;
    // Autocast converts between the floating types below double.
    const bool mayBeCast =
        isFloating(given) && isFloating(input.expected) && input.tensor->device != kHost && given != Element::Float64;
    if (mayBeCast) return;
    report(machine,
           llvm::formatv("{0} takes {1}, but is given {2}; convert it with to()", input.model, nameOf(input.expected),
                         nameOf(given)),
           {input.tensor->borrow ? input.tensor->borrow->site : machine.places[input.tensor->buffer].location,
            "the tensor is made here"});
  }

 private:
  void report(const Machine& machine, std::string message, Note note = {}) {
    machine.journal.report({.check = "tensor-model-input",
                            .location = machine.memory.location,
                            .message = std::move(message),
                            .notes = {std::move(note)},
                            .throws = true});
  }
};

}  // namespace

std::unique_ptr<Observer> makeModelInputCheck() { return std::make_unique<ModelInputCheck>(); }

}  // namespace tensor_tidy
