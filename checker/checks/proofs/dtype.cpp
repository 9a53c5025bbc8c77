// Proves that memory is read as the element type that it holds.
#include "checker/checks/proofs/proof.h"

namespace tensor_tidy {
namespace {

/// The same type, but perhaps for its sign. Bytes may be anything, so they are the same only as bytes.
bool isSame(Element held, Element read) {
  if (held == Element::Unknown || held == Element::Object || read == Element::Unknown) return false;
  const auto isInteger = [](Element element) {
    return !isFloating(element) && !isComplex(element) && element != Element::Bool;
  };
  return held == read || (sizeOf(held) == sizeOf(read) && isInteger(held) && isInteger(read));
}

Element provedAt(const Machine& machine, const Pointer& pointer) {
  const Contents contents = contentsAt(machine, pointer);
  return contents.isOnlyClaimed ? Element::Unknown : contents.element;
}

class DtypeProof final : public MemoryProof {
 public:
  DtypeProof() : MemoryProof(Property::Dtype) {}
  using MemoryProof::on;

  void on(const Machine& machine, const Wrap& wrap) override {
    const std::optional<View> source = sourceOf(machine, wrap.memory);
    const bool copiesDtype =
        source && source->family == wrap.view.family && machine.solver.areEqual(source->typeCode, wrap.view.typeCode);
    const Element read = elementOf(wrap.view);
    conclude(machine, {wrap.view.borrow->site, siteOf(wrap.memory)}, property,
             copiesDtype || isSame(provedAt(machine, wrap.memory), read), [&] {
               return read == Element::Unknown ? machine.explain(wrap.view.typeCode, "the dtype")
                                               : explain(machine, wrap.memory, wrap.view.borrow->owner, read);
             });
  }

  void on(const Machine& machine, const TypedAccess& access) override {
    const Element held = elementOf(access.view);
    conclude(machine, {machine.memory.location}, property, isSame(held, access.as->element), [&] {
      return held == Element::Unknown ? machine.explain(access.view.typeCode, "the dtype")
                                      : explainCast("it", held, access.as->element);
    });
  }

  void on(const Machine& machine, const Access& access) override {
    // Bytes that are read or written in one go go to a file or a stream, which takes any type.
    if (!access.pointer.source || !access.as || (access.bytes && access.as->size <= 1)) return;
    const Element held = elementOf(*sourceOf(machine, access.pointer));
    // A tensor's accessor had its type checked where it was made.
    if (access.pointer.source->followsStrides && access.pointer.source->view.family->isTensor) return;
    conclude(machine, {siteOf(access.pointer)}, property, isSame(held, access.as->element),
             [&] { return explain(machine, access.pointer, access.pointer.source->owner, access.as->element); });
  }

  void on(const Machine& machine, const RawCopy& copy) override {
    if (!copy.from.source && !copy.to.source) return;
    const Contents from = contentsAt(machine, copy.from);
    const Contents to = contentsAt(machine, copy.to);
    conclude(machine, {siteOf(copy.from), siteOf(copy.to)}, property,
             isSame(provedAt(machine, copy.from), provedAt(machine, copy.to)), [&] {
               return provedAt(machine, copy.to) == Element::Unknown
                          ? explain(machine, copy.to, to.owner, from.element)
                          : explain(machine, copy.from, from.owner, to.element);
             });
  }

 private:
  static std::string explainCast(const std::string& owner, Element held, Element read) {
    if (read == Element::Unknown || read == Element::Object)
      return owner + " is read as a type that is not made of one kind of number";
    return llvm::formatv("{0} holds {1}, which nothing shows to be {2}", owner, nameOf(held), nameOf(read));
  }

  static std::string explain(const Machine& machine, const Pointer& pointer, const std::string& owner, Element read) {
    const Element held = provedAt(machine, pointer);
    if (held != Element::Unknown) return explainCast(owner, held, read);
    if (pointer.source) return machine.explain(pointer.source->view.typeCode, "the dtype of " + owner);
    if (!machine.places[pointer.place].predatesPaths())
      return owner + " has no one element type: keep the data in an array of its type";
    return explainMemory(machine, pointer, "what " + owner + " holds");
  }
};

}  // namespace

std::unique_ptr<Observer> makeDtypeProof() { return std::make_unique<DtypeProof>(); }

}  // namespace tensor_tidy
