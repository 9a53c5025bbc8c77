// tensor-buffer-overrun and tensor-unchecked-shape
#include "checker/checks/evidence.h"

namespace tensor_tidy {
namespace {

class OverrunCheck final : public Observer {
 public:
  void on(const Machine& machine, const Wrap& wrap) override {
    const View& view = wrap.view;
    const auto isNegative = [&](const Poly& size) { return machine.solver.rangeOf(size).high < 0; };
    if (view.family->isTensor && view.shape && llvm::any_of(*view.shape, isNegative)) {
      return machine.journal.report({.check = "tensor-buffer-overrun",
                                     .location = view.borrow->site,
                                     .message = "the shape " + machine.symbols.spell(*view.shape) +
                                                " has a negative size, which a wrap cannot infer",
                                     .throws = true});
    }
    const std::optional<Poly> count = elementsSpanned(view);
    const Contents typed = contentsAt(machine, wrap.memory);
    const std::int64_t size =
        sizeOf(elementOf(view) == Element::Unknown && !typed.isRaw ? typed.element : elementOf(view));
    if (!count && wrap.statedBytes && typed.bytes == 0 && overruns(machine, *wrap.statedBytes, typed))
      report(machine, std::string(view.family->noun), *wrap.statedBytes, typed, wrap.memory, view.borrow->origin);
    if (!count || size == 0) return;
    const Poly needed = *count * size;
    const Contents contents = contentsAt(machine, wrap.memory, size);
    const std::string what = llvm::formatv("{0} {1}", view.family->noun, spell(machine, view));
    if (overruns(machine, needed, contents)) {
      report(machine, what, needed, contents, wrap.memory, view.borrow->origin);
    } else if (wrap.statedBytes && machine.solver.exceeds(needed, *wrap.statedBytes)) {
      machine.journal.report(
          {.check = "tensor-buffer-overrun",
           .location = view.borrow->site,
           .message = what + " " + spellShortfall(machine, needed, "the size given is", *wrap.statedBytes),
           .throws = true});
    } else if (view.family->isTensor) {
      checkFixedShape(machine, wrap);
    }
  }

  void on(const Machine& machine, const RawCopy& copy) override {
    if (!copy.from.source && !copy.to.source) return;
    for (const Pointer* side : {&copy.to, &copy.from}) {
      const Contents contents = contentsAt(machine, *side);
      if (overruns(machine, copy.bytes, contents)) report(machine, "the copy", copy.bytes, contents, *side, {});
    }
  }

  void on(const Machine& machine, const Access& access) override {
    if (!access.pointer.source || access.pointer.source->followsStrides || !access.as || !access.isOnHost) return;
    // A borrowed view that is too large was reported where it was made.
    if (access.pointer.source->view.borrow) return;
    const Poly start = machine.solver.resolve(access.pointer.offset - access.pointer.source->view.offset);
    const Contents contents = contentsAt(machine, access.pointer.plus(start * -1));
    Poly end = machine.solver.resolve(start + access.bytes.value_or(access.as->size));
    std::vector<Symbol> sweeps;
    if (!access.bytes) {
      // Any other index may be bounded by a test that the sizes do not show.
      const auto isLoopCount = [&](const Poly::Term& term) {
        const Symbol count = term.factors[0];
        return term.factors.size() == 1 && machine.symbols[count].isSwept &&
               !machine.state.constraints.entangles(count) && !mayBound(machine.symbols, machine.state.outcomes, count);
      };
      if (!llvm::all_of(end.terms(), isLoopCount)) return;
      for (const Poly::Term& term : end.terms()) {
        // An index that counts down is largest in the first iteration.
        if (term.coefficient > 0) sweeps.push_back(term.factors[0]);
      }
      const std::int64_t last = machine.solver.rangeOf(end).high;
      if (last == INT64_MAX) return;
      end = last;
    }
    if (overruns(machine, end, contents)) {
      report(machine, access.isWrite ? "the write" : "the read", end, contents, access.pointer,
             access.pointer.source->origin(), std::move(sweeps));
    }
  }

 private:
  static bool overruns(const Machine& machine, const Poly& needed, const Contents& contents) {
    return contents.bytes && machine.solver.exceeds(needed, *contents.bytes);
  }

  void report(const Machine& machine, const std::string& what, const Poly& needed, const Contents& contents,
              const Pointer& pointer, Origin origin, std::vector<Symbol> sweeps = {}) {
    const std::optional<View> source = sourceOf(machine, pointer);
    const std::string holds = source && source->shape ? ", " + spell(machine, *source) + "," : "";
    Finding finding{"tensor-buffer-overrun", machine.memory.location,
                    what + " " + spellShortfall(machine, needed, contents.owner + holds + " has", *contents.bytes)};
    finding.origin = origin;
    if (origin.location == 0) finding.site = siteOf(pointer);
    finding.sweeps = std::move(sweeps);
    const Location allocation = machine.places[machine.places[pointer.place].root].location;
    if (allocation != finding.location) finding.notes.push_back({allocation, "the memory is allocated here"});
    if (origin.location != 0 && origin.location != finding.location) finding.notes.push_back(noteOnSource(pointer));
    machine.journal.report(std::move(finding));
  }

  void checkFixedShape(const Machine& machine, const Wrap& wrap) {
    const std::optional<View> image = sourceOf(machine, wrap.memory);
    if (!image || !image->isImage) return;
    const Poly count = productOf(*wrap.view.shape);
    const auto isUnchecked = [&](const Poly& size) {
      return size.symbol() && !machine.symbols[*size.symbol()].tested && !count.mentions(*size.symbol());
    };
    const Shape& shape = *image->shape;
    const bool sizeIsOpen = count.isConstant() && (isUnchecked(shape[0]) || isUnchecked(shape[1]));
    // Helpers that take a colour image are everywhere, so only a file's own channels count.
    if (!sizeIsOpen && !(image->isFromFile && isUnchecked(shape[2]))) return;
    machine.journal.report({"tensor-unchecked-shape", wrap.view.borrow->site,
                            llvm::formatv("the shape {0} is fixed, but nothing fixes or tests the {1} of {2}",
                                          machine.symbols.spell(*wrap.view.shape), sizeIsOpen ? "size" : "channels",
                                          wrap.memory.source->owner)});
  }
};

}  // namespace

std::unique_ptr<Observer> makeOverrunCheck() { return std::make_unique<OverrunCheck>(); }

}  // namespace tensor_tidy
