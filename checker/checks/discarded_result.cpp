// tensor-discarded-result
#include "checker/checks/evidence.h"

namespace tensor_tidy {
namespace {

class DiscardedResultCheck final : public Observer {
 public:
  void on(const Machine& machine, const Discard& discard) override {
    const Expr& operand = *discard.operand;
    const Variable* variable = operand.variable;
    // Nothing can depend on a change to a local that is never mentioned again.
    if (variable && !variable->isStatic && operand.number == variable->mentions) return;
    // Alone in a try block, it is there to see whether it throws.
    if (machine.trying && machine.trying->children[0]->children == std::vector{machine.statement}) return;
    const std::string name = nameOf(operand);
    machine.journal.report(
        {.check = "tensor-discarded-result",
         .location = machine.memory.location,
         .message = llvm::formatv("the result of '{0}' is discarded; it does not change {1}", discard.operation,
                                  name.empty() ? "its operand" : "'" + name + "'"),
         .remedy = discard.isOfAPart ? Remedy() : Remedy{Remedy::Kind::AssignResult, discard.call, &operand},
         .advice = {machine.memory.location, "assign the result, or use the in-place form"}});
  }

 private:
  /// Empty unless it is a variable or a member.
  static std::string nameOf(const Expr& operand) {
    if (operand.kind == Expr::Kind::Load) return nameOf(*operand.operands[0]);
    return operand.variable ? operand.variable->name : operand.kind == Expr::Kind::Member ? operand.text : "";
  }
};

}  // namespace

std::unique_ptr<Observer> makeDiscardedResultCheck() { return std::make_unique<DiscardedResultCheck>(); }

}  // namespace tensor_tidy
