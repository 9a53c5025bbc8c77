#include "checker/fixes/wraps.h"

#include "checker/checks/evidence.h"

namespace tensor_tidy {

Wraps::Facts* Wraps::find(Location site) {
  const auto found = facts_.find(site);
  return found == facts_.end() ? nullptr : &found->second;
}

void Wraps::on(const Machine& machine, const Wrap& wrap) {
  const Element held = contentsAt(machine, wrap.memory).element;
  Facts& facts = facts_[wrap.view.borrow->site];
  if (facts.held.isEmpty()) {
    if (wrap.nameType) facts.nameDtype = wrap.nameType(held);
    facts.convertBack = wrap.convertBack;
    facts.call = wrap.view.borrow->call;
  }
  facts.held = join(facts.held, held);
  const Place& buffer = machine.places[machine.places[wrap.view.buffer].root];
  const bool diesWithAParameter =
      buffer.isOwnedOnEntry && machine.places[machine.memory.anchorOf(buffer.root)].storage == Storage::Local;
  facts.viewsOutsideMemory |= buffer.predatesPaths() && !diesWithAParameter;
}

void Wraps::on(const Machine& machine, const Use& use) {
  const auto* pointer = std::get_if<Pointer>(&use.value);
  const View* view = pointer && pointer->source ? &pointer->source->view : viewIn(use.value);
  if (!view || !view->borrow || machine.memory.cell(view->buffer).writes.refills() == view->borrow->refills) return;
  if (Facts* facts = find(view->lineage); facts && !pointer) facts->needsAlias = true;
  if (Facts* facts = find(view->borrow->site); facts && !machine.memory.deathOf(view->buffer)) facts->seesRefill = true;
}

void Wraps::on(const Machine&, const Write& write) {
  Facts* facts = write.view.borrow ? find(write.view.lineage) : nullptr;
  if (!facts) return;
  const bool fills = write.operation.starts_with("copy") || write.operation.starts_with("operator=") ||
                     write.operation.ends_with("_out");
  // Integers need the conversion before any arithmetic in place. Other floats do not.
  facts->needsAlias |= fills || isFloating(facts->held.value().value_or(Element::Unknown));
}

void Wraps::on(const Machine&, const TypeWanted& wanted) {
  if (Facts* facts = find(wanted.lineage); facts && !facts->wantsFloats) facts->wantsFloats = wanted.isFloat;
}

std::vector<Edit> Wraps::nameDtype(Location site) const {
  const Facts& facts = facts_.at(site);
  if (!facts.held.value() || facts.nameDtype.empty()) return {};
  // The program had a float tensor, and keeps it. Wide integers are more likely meant as indices.
  const Element held = *facts.held.value();
  const bool isIndex = held == Element::Bool || (!isFloating(held) && sizeOf(held) >= 4);
  std::vector<Edit> edits = facts.nameDtype;
  // A conversion is a copy, which would cut off a tensor that is meant to fill its buffer or to follow it.
  if (facts.convertBack && !facts.needsAlias && facts.wantsFloats.value_or(!isIndex))
    edits.push_back(*facts.convertBack);
  return edits;
}

bool Wraps::mayBeCopied(Location site) const {
  return !facts_.at(site).seesRefill && !facts_.at(site).viewsOutsideMemory;
}

std::vector<Edit> Wraps::appendClone(Location site, bool isRefilled) const {
  if (!isRefilled && !mayBeCopied(site)) return {};
  return {{Edit::Kind::InsertAfter, facts_.at(site).call, ".clone()"}};
}

}  // namespace tensor_tidy
