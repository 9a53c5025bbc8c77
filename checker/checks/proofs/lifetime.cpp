// Proves that memory is alive at each use of a view or a pointer that borrows it, and that all those uses are seen.
#include "checker/checks/proofs/proof.h"

namespace tensor_tidy {
namespace {

/// Whether the view in `handle` is still the one over that buffer, and so keeps it alive.
bool isHeldBy(const Machine& machine, PlaceId handle, PlaceId buffer) {
  if (machine.memory.deathOf(handle) || machine.memory.doubtAbout(handle) != ReasonId::None) return false;
  const Value held = machine.memory.peek(handle);
  const auto* identity = std::get_if<Unknown>(&held);
  return identity ? identity->part('*').key == machine.places[buffer].initial.key
                  : viewIn(held) && viewIn(held)->buffer == buffer;
}

class LifetimeProof final : public MemoryProof {
 public:
  LifetimeProof() : MemoryProof(Property::Lifetime) {}
  using MemoryProof::on;

  void on(const Machine& machine, const Wrap& wrap) override {
    const Place& root = machine.places[machine.places[wrap.view.buffer].root];
    const auto freesIt = [&](const Release& release) {
      return machine.places[release.pointer.place].root == root.root;
    };
    const bool isPlainStatic = (root.storage == Storage::Static || root.storage == Storage::Constant) && root.type &&
                               root.type->element != Element::Object;
    const bool isHandedOver = root.storage == Storage::Heap && root.allocator != Allocator::Container &&
                              machine.memory.cell(root.root).owners.areNone() &&
                              llvm::any_of(wrap.deleterReleases, freesIt);
    Wrapped& wrapped = wrapped_[wrap.view.borrow->site];
    wrapped.outlivesEveryView &= isPlainStatic || isHandedOver;
    if (wrap.memory.source) wrapped.lenders.insert(wrap.memory.source->site);
    judge(machine, wrap.view, 0);
  }

  void on(const Machine& machine, const Use& use) override {
    const auto* span = std::get_if<Span>(&use.value);
    const Pointer* pointer = span ? &span->data : std::get_if<Pointer>(&use.value);
    if (pointer && pointer->source) judge(machine, pointer->source->view, pointer->source->site, &*pointer->source);
    if (const View* view = viewIn(use.value); view && view->borrow) judge(machine, *view, 0);
  }

  void on(const Machine& machine, const Lost& lost) override {
    MemoryProof::on(machine, lost);
    if (!lost.isPointer) leaves(machine, lost.site, [&] { return explainLoss(machine, "the view"); });
  }

  void on(const Machine& machine, const Escape& escape) override {
    MemoryProof::on(machine, escape);
    const View* view = viewIn(escape.value);
    if (!view || !view->borrow) return;
    if (machine.memory.deathOf(view->buffer)) return judge(machine, *view, 0);
    if (machine.currentCalls == CallsId::None)
      leaves(machine, view->borrow->site, [&] { return explainEscape(machine, escape, "the view"); });
  }

 private:
  struct Wrapped {
    std::set<Location> lenders;  ///< The raw accesses that gave it a pointer.
    bool outlivesEveryView = true;
  };

  void concludeFor(const Machine& machine, Location wrap, bool isProved, llvm::function_ref<std::string()> explain) {
    conclude(machine, {wrap}, property, isProved, explain);
    if (isProved) return;
    for (const Location lender : wrapped_[wrap].lenders) conclude(machine, {lender}, property, false, explain);
  }

  void leaves(const Machine& machine, Location wrap, llvm::function_ref<std::string()> explain) {
    if (!wrapped_[wrap].outlivesEveryView) concludeFor(machine, wrap, false, explain);
  }

  void judge(const Machine& machine, const View& view, Location access, const Source* source = nullptr) {
    const PlaceId handle = view.borrow ? view.borrow->handle : source->handle;
    const std::string& owner = view.borrow ? view.borrow->owner : source->owner;
    const Place& root = machine.places[machine.places[view.buffer].root];
    // Memory from outside is held by the view that it came from. A caller's plain pointer is good until the return.
    const bool isHeld = !root.predatesPaths() || root.isOwnedOnEntry || root.storage == Storage::Static ||
                        (handle != PlaceId::None ? isHeldBy(machine, handle, view.buffer)
                                                 : machine.symbols.reasons[root.initial.reason].isOfAnInput());
    const std::optional<Death> death = machine.memory.deathOf(view.buffer);
    const ReasonId doubt = machine.memory.doubtAbout(view.buffer);
    const bool isAlive = isHeld && !death && doubt == ReasonId::None;
    const auto explain = [&]() -> std::string {
      if (death)
        return llvm::formatv("it may be used after {0} {1}: copy it with clone(), or keep the owner alive", owner,
                             spellDeath(*death));
      if (doubt == ReasonId::None && handle != PlaceId::None)
        return owner + " may no longer hold the memory when it is used: keep it in a variable of its own";
      return machine.explain(doubt == ReasonId::None ? root.initial.reason : doubt, "how long " + owner + " lives");
    };
    conclude(machine, {access}, property, isAlive, explain);
    if (view.borrow) concludeFor(machine, view.borrow->site, isAlive, explain);
  }

  std::map<Location, Wrapped> wrapped_;
};

}  // namespace

std::unique_ptr<Observer> makeLifetimeProof() { return std::make_unique<LifetimeProof>(); }

}  // namespace tensor_tidy
