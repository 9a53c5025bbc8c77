// tensor-mask-operator
#include "checker/checks/evidence.h"
#include "checker/ir/walk.h"

namespace tensor_tidy {
namespace {

/// `a & ~b`, at once or through a variable: the stray high bits of the complement fall away.
bool isConjoined(const Function& function, Location complement) {
  const Variable* holder = nullptr;
  bool isFound = false;
  forEachExpr(*function.body->statement, [&](const Mention& mention) {
    const bool isComplement = mention.expr->kind == Expr::Kind::Call && mention.expr->location == complement;
    if (!isComplement && (!holder || mention.expr->variable != holder)) return;
    std::size_t operand = 0;
    const Mention* consumer = mention.consumer(operand);
    const Function* callee = consumer ? consumer->expr->function : nullptr;
    if (isComplement && !consumer) holder = mention.statement->variable;
    if (isComplement && callee && callee->name == "operator=") holder = consumer->expr->operands[0]->variable;
    isFound |= callee && !callee->isUser &&
               llvm::is_contained({"operator&", "operator&=", "bitwise_and", "bitwise_and_", "__and__"}, callee->name);
  });
  return isFound;
}

class MaskCheck final : public Observer {
 public:
  void on(const Machine& machine, const Bitwise& bitwise) override {
    if (isFloating(bitwise.operand)) {
      machine.journal.report(
          {.check = "tensor-mask-operator",
           .location = bitwise.location,
           .message = llvm::formatv("'{0}' is applied to a {1} tensor; compare it first to get a mask", bitwise.op,
                                    nameOf(bitwise.operand)),
           .throws = true});
    } else if (bitwise.op == "~" && bitwise.isMask &&
               (bitwise.isTested ||
                (bitwise.operand == Element::UInt8 && !isConjoined(*machine.function, bitwise.location)))) {
      machine.journal.report(
          {"tensor-mask-operator",
           bitwise.location,
           llvm::formatv(
               "'~' on a mask of {0} turns 1 into {1}, which is still true; use logical_not(), or a bool mask",
               nameOf(bitwise.operand), bitwise.operand == Element::UInt8 ? 254 : -2),
           {{machine.memory.location == bitwise.location ? 0 : machine.memory.location,
             "the result is used as a mask here"}}});
    }
  }
};

}  // namespace

std::unique_ptr<Observer> makeMaskCheck() { return std::make_unique<MaskCheck>(); }

}  // namespace tensor_tidy
