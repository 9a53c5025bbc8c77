// Proves that elements are read in the order in which they lie. A plain array of numbers has no order of its own.
#include "checker/checks/proofs/proof.h"

namespace tensor_tidy {
namespace {

bool isPacked(const Machine& machine, const View& view) {
  return machine.solver.truthOf(machine.contiguityOf(view)) == true;
}

bool isFlat(const View& view) { return view.shape && withoutOnes(*view.shape).size() <= 1; }

std::string explainStrides(const Machine& machine, const View& view, const std::string& owner) {
  if (view.stridesAreAssumed) return machine.explain(machine.contiguityOf(view), "whether " + owner + " is contiguous");
  return owner + " is not contiguous, and nothing shows that its strides are followed";
}

class LayoutProof final : public MemoryProof {
 public:
  LayoutProof() : MemoryProof(Property::Layout) {}
  using MemoryProof::on;

  void on(const Machine& machine, const Wrap& wrap) override {
    const std::initializer_list<Location> sites{wrap.view.borrow->site, siteOf(wrap.memory)};
    const std::string& owner = wrap.view.borrow->owner;
    const Order& order = machine.memory.cell(wrap.memory.place).order;
    if (const Shared<Source>& source = wrap.memory.source ? wrap.memory.source : order.copiedFrom)
      return compare(machine, sites, machine.solver.resolve(source->view), wrap.view, owner);
    const Place& place = machine.places[wrap.memory.place];
    const Type* record = place.isBlock ? place.elementType : nullptr;
    const Element element = contentsAt(machine, wrap.memory).element;
    if (element == Element::Unknown && place.predatesPaths())
      return conclude(machine, sites, property, false,
                      [&] { return explainMemory(machine, wrap.memory, "the order of " + owner); });
    const bool hasRows =
        !record || !record->isObject() ||
        (wrap.view.shape && !wrap.view.shape->empty() && wrap.view.shape->back() * sizeOf(element) == record->size);
    const bool hasNoOrder = isFlat(wrap.view) || (wrap.view.shape && hasRows && !order.isFilledByHand);
    conclude(machine, sites, property, hasNoOrder && isPacked(machine, wrap.view), [&]() -> std::string {
      if (!wrap.view.shape) return "the number of dimensions is not known: write the shape as a list of sizes";
      if (hasNoOrder) return "nothing shows that " + owner + " has the strides that are given";
      return hasRows ? owner + " is filled by a copy or a read, in an order that is not known"
                     : "a row is not one element of " + owner;
    });
  }

  void on(const Machine& machine, const Access& access) override {
    const Source* source = access.pointer.source ? &*access.pointer.source : nullptr;
    if (!source || source->followsStrides) return;
    const View view = *sourceOf(machine, access.pointer);
    const bool isFirstElement =
        !access.bytes && access.isOnHost && machine.solver.areEqual(access.pointer.offset, view.offset);
    conclude(machine, {source->site}, property, isFirstElement || isPacked(machine, view),
             [&] { return explainStrides(machine, view, source->owner); });
  }

  void on(const Machine& machine, const RawCopy& copy) override {
    const std::initializer_list<Location> sites{siteOf(copy.from), siteOf(copy.to)};
    for (const Pointer* side : {&copy.from, &copy.to}) {
      if (const std::optional<View> view = sourceOf(machine, *side))
        conclude(machine, sites, property, isPacked(machine, *view),
                 [&] { return explainStrides(machine, *view, side->source->owner); });
    }
    if (copy.from.source && copy.to.source)
      compare(machine, sites, *sourceOf(machine, copy.from), *sourceOf(machine, copy.to), copy.from.source->owner);
  }

 private:
  void compare(const Machine& machine, std::initializer_list<Location> sites, const View& held, const View& read,
               const std::string& owner) const {
    const bool haveShapes = held.shape && read.shape && held.relabelledAt == 0;
    const bool isSameView =
        haveShapes && !held.stridesAreAssumed && *held.shape == *read.shape && held.strides == read.strides;
    const bool isSameOrder = isFlat(read) || (haveShapes && withoutOnes(*held.shape) == withoutOnes(*read.shape));
    conclude(machine, sites, property,
             isSameView || (isSameOrder && isPacked(machine, held) && isPacked(machine, read)), [&]() -> std::string {
               if (!isPacked(machine, held)) return explainStrides(machine, held, owner);
               if (!held.shape) return machine.explain(held.shapeKey.reason, "the shape of " + owner);
               if (!read.shape || isSameOrder)
                 return "nothing shows that " + owner + " has the shape and strides that are given";
               return llvm::formatv("{0} has shape {1}, and is read as {2}: wrap it in its own shape, and then reshape",
                                    owner, machine.symbols.spell(*held.shape), machine.symbols.spell(*read.shape));
             });
  }
};

}  // namespace

std::unique_ptr<Observer> makeLayoutProof() { return std::make_unique<LayoutProof>(); }

}  // namespace tensor_tidy
