// tensor-dangling-shape
#include "checker/checks/evidence.h"

namespace tensor_tidy {
namespace {

class DanglingShapeCheck final : public Observer {
 public:
  void on(const Machine& machine, const Use& use) override {
    check(machine, use.value, use.holder, machine.memory.location, "is used after");
  }

  void on(const Machine& machine, const Escape& escape) override {
    const Location where = escape.isReturned && escape.returned && escape.returned->type->role == Type::Role::Span
                               ? machine.memory.location
                               : machine.memory.find(escape.holder)->storedAt;
    check(machine, escape.value, escape.holder, where, escape.isReturned ? "is returned although" : "is kept although");
  }

 private:
  /// The variable that was declared to refer to a temporary can own the numbers instead.
  static Remedy remedyFor(const Machine& machine, const Span& span, const Death& death) {
    const Variable* variable = span.firstHolder == PlaceId::None ? nullptr : machine.places[span.firstHolder].variable;
    const Function* maker = variable && variable->initializer ? variable->initializer->function : nullptr;
    const bool isSizes = maker && maker->kind == Function::Kind::Method;
    if (!maker || (death.cause != Death::Cause::TemporaryEnd && !(isSizes && death.cause == Death::Cause::Replaced)))
      return {};
    return {.kind = Remedy::Kind::OwnShape, .expr = variable->initializer, .variable = variable};
  }

  void check(const Machine& machine, const Value& value, PlaceId holder, Location where, llvm::StringRef verb) {
    const auto* span = std::get_if<Span>(&value);
    const std::optional<Death> death =
        span && span->site != 0 ? machine.memory.deathOf(span->data.place) : std::nullopt;
    if (!death || span->data.source || span->size == 0) return;
    std::string name = machine.memory.nameOf(holder);
    if (name.empty()) name = machine.memory.nameOf(span->firstHolder);
    machine.journal.report(
        {"tensor-dangling-shape",
         where,
         llvm::formatv("array reference {0}{1} {2} {3}", name.empty() ? "" : "'" + name + "' ", verb, span->owner,
                       spellDeath(*death)),
         {{span->site, "it refers to the storage of " + span->owner + " here"},
          {death->location == span->site ? 0 : death->location, span->owner + " " + spellDeath(*death)}},
         {span->site},
         0,
         remedyFor(machine, *span, *death)});
  }
};

}  // namespace

std::unique_ptr<Observer> makeDanglingShapeCheck() { return std::make_unique<DanglingShapeCheck>(); }

}  // namespace tensor_tidy
