// Proves that a view, a copy or an index stays within the memory.
#include "checker/checks/proofs/proof.h"

namespace tensor_tidy {
namespace {

/// The bytes from the pointer on that are known to exist, if the pointer is not before the start.
std::optional<Poly> roomAt(const Machine& machine, const Pointer& pointer) {
  const std::optional<View> view = sourceOf(machine, pointer);
  if (!view) return contentsAt(machine, pointer).bytes;
  // An image's rows may have gaps, but never overlap.
  const bool hasAllElements =
      machine.solver.truthOf(machine.contiguityOf(*view)) == true || (view->isImage && view->stridesAreAssumed);
  if (!hasAllElements && view->stridesAreAssumed) return {};
  const Poly elements = hasAllElements ? machine.countOf(*view) : *elementsSpanned(*view);
  return elements * machine.elementBytesOf(*view) - (pointer.offset - view->offset);
}

class SizeProof final : public MemoryProof {
 public:
  SizeProof() : MemoryProof(Property::Size) {}
  using MemoryProof::on;

  void on(const Machine& machine, const Wrap& wrap) override {
    const std::initializer_list<Location> sites{wrap.view.borrow->site, siteOf(wrap.memory)};
    const std::optional<Poly> count = elementsSpanned(wrap.view);
    if (!count) {
      return conclude(machine, sites, property, false,
                      [] { return "the number of dimensions is not known: write the shape as a list of sizes"; });
    }
    const Poly needed = *count * machine.elementBytesOf(wrap.view);
    judge(machine, sites, wrap.memory, needed, wrap.view.borrow->owner);
    if (wrap.statedBytes) {
      conclude(machine, sites, property, machine.solver.provesAtMost(needed, *wrap.statedBytes),
               [&] { return machine.explain(*wrap.statedBytes - needed, "the size that is given"); });
    }
  }

  void on(const Machine& machine, const Access& access) override {
    const Source* source = access.pointer.source ? &*access.pointer.source : nullptr;
    if (!source || (!access.isOnHost && !access.bytes)) return;
    if (source->followsStrides && source->view.family->isTensor)
      return conclude(machine, {source->site}, property, false,
                      [] { return "the checker does not follow the indices of an accessor"; });
    const bool hasSize = access.bytes || (access.as && access.as->size > 0);
    if (!hasSize)
      return conclude(machine, {source->site}, property, false,
                      [] { return "it is read as a type whose size is not known"; });
    judge(machine, {source->site}, access.pointer, access.bytes ? *access.bytes : access.as->size, source->owner);
  }

  void on(const Machine& machine, const RawCopy& copy) override {
    if (!copy.from.source && !copy.to.source) return;
    for (const Pointer* side : {&copy.from, &copy.to})
      judge(machine, {siteOf(copy.from), siteOf(copy.to)}, *side, copy.bytes, contentsAt(machine, *side).owner);
  }

 private:
  void judge(const Machine& machine, std::initializer_list<Location> sites, const Pointer& pointer, const Poly& needed,
             const std::string& owner) const {
    const std::optional<Poly> room = roomAt(machine, pointer);
    const Poly start =
        pointer.source ? pointer.offset - pointer.source->view.offset : machine.memory.flatten(pointer).offset;
    const bool startsWithin = machine.solver.provesAtMost(0, start);
    conclude(machine, sites, property, room && startsWithin && machine.solver.provesAtMost(needed, *room),
             [&]() -> std::string {
               if (!startsWithin) return machine.explain(start, "the offset into " + owner);
               if (room && machine.solver.exceeds(needed, *room))
                 return "it " + spellShortfall(machine, needed, owner + " has", *room);
               if (room) return machine.explain(*room - needed, "the size");
               if (pointer.source)
                 return machine.explain(machine.contiguityOf(*sourceOf(machine, pointer)),
                                        "whether " + owner + " is contiguous");
               if (!machine.places[pointer.place].predatesPaths())
                 return "the size of " + owner + " is not known: keep the data in an array or a vector of its own";
               return explainMemory(machine, pointer, "the size of " + owner);
             });
  }
};

}  // namespace

std::unique_ptr<Observer> makeSizeProof() { return std::make_unique<SizeProof>(); }

}  // namespace tensor_tidy
