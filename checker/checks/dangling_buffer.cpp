// tensor-dangling-buffer and tensor-unchecked-lifetime
#include "checker/checks/evidence.h"

namespace tensor_tidy {
namespace {

/// A view or a raw pointer, as far as its lifetime goes.
struct Loan {
  std::string noun;
  std::string owner;
  PlaceId buffer;
  Location site;
  const View* view;  ///< The borrower, or the view that the pointer came from.
  bool isPointer;
  CallsId calls = CallsId::None;

  Origin origin() const { return view->borrow ? view->borrow->origin : Origin{site, calls}; }
};

std::optional<Loan> loanIn(const Value& value) {
  if (const View* view = viewIn(value)) {
    if (!view->borrow) return {};
    return Loan{std::string(view->family->noun), view->borrow->owner, view->buffer, view->borrow->site, view, false};
  }
  const auto* span = std::get_if<Span>(&value);
  const Pointer* pointer = span ? &span->data : std::get_if<Pointer>(&value);
  if (!pointer || !pointer->source) return {};
  const Source& source = *pointer->source;
  if (const std::optional<Borrow>& borrow = source.view.borrow) {
    return Loan{"pointer", borrow->owner, pointer->place, borrow->site, &source.view, true};
  }
  return Loan{source.followsStrides ? "accessor" : "pointer",
              source.owner,
              pointer->place,
              source.site,
              &source.view,
              true,
              source.calls};
}

class DanglingBufferCheck final : public Observer {
 public:
  void on(const Machine& machine, const Use& use) override {
    const std::optional<Loan> loan = loanIn(use.value);
    const std::optional<Death> death = loan ? machine.memory.deathOf(loan->buffer) : std::nullopt;
    if (!death) return;
    report(machine, *loan, *death, machine.memory.location,
           llvm::formatv("{0} is used after {1} {2}", loan->noun, loan->owner, spellDeath(*death)));
  }

  void on(const Machine& machine, const ObjectUse& use) override {
    const Death death = *machine.memory.deathOf(use.object);
    if (death.cause != Death::Cause::TemporaryEnd && death.cause != Death::Cause::Return) return;
    machine.journal.report({"tensor-dangling-buffer",
                            machine.memory.location,
                            "reference is used after what it refers to is destroyed",
                            {{death.location, "the owner " + spellDeath(death)}},
                            {death.location, machine.currentCalls}});
  }

  void on(const Machine& machine, const Escape& escape) override {
    const std::optional<Loan> loan = loanIn(escape.value);
    if (!loan || machine.places[escape.holder].name.starts_with(kSlotPrefix)) return;
    const Location where = escape.isReturned ? machine.memory.location : machine.memory.find(escape.holder)->storedAt;
    const std::string subject = escape.isReturned ? "returned " + loan->noun
                                                  : loan->noun + " left in " + machine.memory.describe(escape.holder);
    if (const std::optional<Death> death = machine.memory.deathOf(loan->buffer)) {
      // A caller's variable that is never read again is no fault, and one that is read is reported there.
      const Storage storage = machine.places[machine.memory.anchorOf(escape.holder)].storage;
      const bool isCallersLocal = storage == Storage::Local || storage == Storage::Temporary;
      if (!escape.isReturned && isCallersLocal && death->frame != machine.memory.frame) return;
      report(machine, *loan, *death, where,
             llvm::formatv("{0} {1} {2}, which {3}", subject, loan->isPointer ? "points into" : "borrows", loan->owner,
                           spellDeath(*death)),
             escape.isReturned ? escape.returned : nullptr);
    } else if (!loan->isPointer && machine.currentCalls == CallsId::None &&
               hasNoVisibleOwner(machine, escape, *loan->view)) {
      machine.journal.report(
          {"tensor-unchecked-lifetime", where,
           llvm::formatv("{0} borrows {1}, and nothing here keeps that memory alive", subject, loan->owner),
           trailOf(*loan), loan->origin()});
    }
  }

 private:
  static bool hasNoVisibleOwner(const Machine& machine, const Escape& escape, const View& view) {
    if (view.borrow->hasDeleter || !view.family->isTensor) return false;
    const Place& buffer = machine.places[view.buffer];
    if (buffer.storage == Storage::Unknown && !buffer.isOwnedOnEntry) {
      return view.borrow->handle == PlaceId::None || machine.memory.deathOf(view.borrow->handle);
    }
    const Place& anchor = machine.places[machine.memory.anchorOf(escape.holder)];
    return !escape.isReturned && buffer.initial.fromArgument && anchor.predatesPaths() && !anchor.initial.fromArgument;
  }

  static std::vector<Note> trailOf(const Loan& loan) {
    const bool isBorrowed = loan.view->borrow.has_value();
    std::vector<Note> notes{
        {loan.site, (isBorrowed ? "borrows the memory of " : "the pointer is taken from ") + loan.owner + " here"}};
    llvm::append_range(notes, loan.view->sharing.history);
    return notes;
  }

  /// A copy changes nothing else when the borrow and the death are in one function, with no write in between.
  static Remedy remedyFor(const Machine& machine, const Loan& loan, const Death& death, const Expr* returned) {
    if (loan.isPointer) return {};
    const Borrow& borrow = *loan.view->borrow;
    const Cell* cell = machine.memory.find(loan.buffer);
    const bool isOwnMemory = borrow.frame == death.frame && death.cause != Death::Cause::Reallocated;
    if (!isOwnMemory || !cell || cell->writes.all != borrow.writes) return {};
    if (borrow.canAppendClone) return {Remedy::Kind::CloneBorrow};
    return returned && death.cause == Death::Cause::Return ? Remedy{Remedy::Kind::CloneResult, returned} : Remedy();
  }

  void report(const Machine& machine, const Loan& loan, const Death& death, Location where, std::string message,
              const Expr* returned = nullptr) {
    const View& view = *loan.view;
    // With no elements there is nothing to read.
    if (machine.solver.truthOf(machine.isNonEmpty(view)) == false) return;
    if (view.sharing.certainty == Certainty::OnHost && machine.solver.differ(view.device, kHost)) return;
    // Whether a copy was made does not matter once the original is gone too.
    const auto isGone = [&](PlaceId original) { return machine.memory.deathOf(original).has_value(); };
    const bool isProved = surelyShares(machine, view) ||
                          (!view.sharing.originals.empty() && llvm::all_of(view.sharing.originals, isGone));
    if (view.sharing.needsHost) {
      message += ", when the device is the CPU";
    } else if (!isProved) {
      message += view.borrow ? ", unless a copy was made" : ", if a copy was made";
    }
    Finding finding{isProved ? "tensor-dangling-buffer" : "tensor-unchecked-lifetime", where, std::move(message),
                    trailOf(loan)};
    finding.origin = loan.origin();
    // Where it is gone either way, a note on when it is copied would mislead.
    if (isProved && view.sharing.certainty == Certainty::Possible) finding.notes.resize(1);
    if (death.location != where) finding.notes.push_back({death.location, loan.owner + " " + spellDeath(death)});
    if (isProved) finding.remedy = remedyFor(machine, loan, death, returned);
    finding.advice = {loan.site, view.borrow && !loan.isPointer
                                     ? "copy it with clone(), or keep the owner alive"
                                     : "keep the tensor in a variable that outlives the pointer"};
    machine.journal.report(std::move(finding));
  }
};

}  // namespace

std::unique_ptr<Observer> makeDanglingBufferCheck() { return std::make_unique<DanglingBufferCheck>(); }

}  // namespace tensor_tidy
