// What the proofs share. A raw access is judged by all that is later done with its pointer, a wrap of it included.
#pragma once

#include "checker/checks/evidence.h"

namespace tensor_tidy {

/// Writes that the path proves the property of each of these sites, or else why not. A site may be none.
inline void conclude(const Machine& machine, std::initializer_list<Location> sites, Property property, bool isProved,
                     llvm::function_ref<std::string()> explain) {
  for (const Location site : sites) {
    if (site == 0) continue;
    isProved ? machine.journal.prove(site, property) : machine.journal.doubt(site, property, explain);
  }
}

/// Judges one property of wraps and raw accesses. A pointer that is never used, or seen in all its uses, is right.
class MemoryProof : public Observer {
 public:
  explicit MemoryProof(Property property) : property(property) {}
  using Observer::on;

  void on(const Machine& machine, const Lend& lend) override { machine.journal.prove(siteOf(lend.pointer), property); }

  void on(const Machine& machine, const Unjudged& unjudged) override {
    machine.journal.doubt(unjudged.site, property,
                          [&] { return machine.explain(machine.memory.reason(), "the " + nameOf(property).str()); });
  }

  void on(const Machine& machine, const Lost& lost) override {
    if (lost.isPointer) machine.journal.doubt(lost.site, property, [&] { return explainLoss(machine, "the pointer"); });
  }

  void on(const Machine& machine, const Escape& escape) override {
    const auto* span = std::get_if<Span>(&escape.value);
    const Pointer* pointer = span ? &span->data : std::get_if<Pointer>(&escape.value);
    if (!pointer || machine.currentCalls != CallsId::None) return;
    conclude(machine, {siteOf(*pointer)}, property, false,
             [&] { return explainEscape(machine, escape, "the pointer"); });
  }

 protected:
  static std::string explainLoss(const Machine& machine, const std::string& what) {
    const Reason& reason = machine.symbols.reasons[machine.memory.reason()];
    if (reason.kind == Reason::Kind::NoBody)
      return llvm::formatv("{0} is given to '{1}', which has no body here", what, reason.name);
    if (reason.kind == Reason::Kind::Library)
      return llvm::formatv("{0} is given to '{1}', and the checker does not follow it from there", what, reason.name);
    if (reason.kind == Reason::Kind::None)
      return what + " is kept where the checker does not follow it: keep it in a local variable";
    return machine.explain(machine.memory.reason(), "what becomes of " + what);
  }

  static std::string explainEscape(const Machine& machine, const Escape& escape, const std::string& what) {
    return llvm::formatv(
        "{0} is {1}, and the callers of '{2}' are not all known: copy the data, or make the function static", what,
        escape.isReturned ? "returned" : "left in " + machine.memory.describe(escape.holder), machine.entry->name);
  }

  /// Why nothing is known of the memory that a plain pointer leads to.
  static std::string explainMemory(const Machine& machine, const Pointer& pointer, const std::string& subject) {
    return machine.explain(machine.places[machine.places[pointer.place].root].initial.reason, subject);
  }

  const Property property;
};

}  // namespace tensor_tidy
