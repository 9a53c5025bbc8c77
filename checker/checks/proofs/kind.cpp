// Proves that a dynamically typed value is of the kind that it is read as, and that a model takes what it is given.
#include "checker/checks/proofs/proof.h"

namespace tensor_tidy {
namespace {

class KindProof final : public Observer {
 public:
  void on(const Machine& machine, const Conversion& conversion) override {
    conclude(machine, {machine.memory.location}, Property::Kind, conversion.fits, [&] {
      return conversion.actual.empty() ? machine.explain(conversion.doubt, "the kind of the value")
                                       : "the value may be " + conversion.actual;
    });
  }

  void on(const Machine& machine, const ModelCall& call) override {
    conclude(machine, {machine.memory.location}, Property::Kind, call.kindsFit,
             [] { return "the kinds of the inputs are not all known: build the list where the model is called"; });
    conclude(machine, {machine.memory.location}, Property::Dtype, call.dtypesFit,
             [] { return "the model's code does not show which dtype it takes, or that of an input is not known"; });
  }

  void on(const Machine& machine, const Unjudged& unjudged) override {
    conclude(machine, {unjudged.site}, Property::Kind, false,
             [&] { return machine.explain(machine.memory.reason(), "the kind"); });
  }
};

}  // namespace

std::unique_ptr<Observer> makeKindProof() { return std::make_unique<KindProof>(); }

}  // namespace tensor_tidy
