// tensor-dtype-mismatch, where a view's memory is reached through a pointer or copied
#include "checker/checks/evidence.h"

namespace tensor_tidy {
namespace {

constexpr int kMaxVariablesFollowed = 3;

class DtypeAccessCheck final : public Observer {
 public:
  void on(const Machine& machine, const TypedAccess& access) override {
    const Element held = elementOf(access.view);
    const Element asked = access.as->element;
    // A library that checks the type takes no other, not even one of the same size.
    const bool isExact = access.isChecked && !access.as->isObject() && asked != Element::Char;
    if (held == Element::Unknown || asked == Element::Unknown) return;
    if (isExact ? held == asked : readsAs(held, asked) || (!access.isChecked && sizeOf(asked) == 1)) return;
    machine.journal.report({.check = "tensor-dtype-mismatch",
                            .location = machine.memory.location,
                            .message = llvm::formatv("'{0}<{1}>' is called, but the {2} holds {3}", access.accessor,
                                                     access.as->spelling, access.view.family->noun, nameOf(held)),
                            .throws = access.isChecked});
  }

  void on(const Machine& machine, const Access& access) override {
    if (!access.pointer.source || !access.as) return;
    const View view = *sourceOf(machine, access.pointer);
    // A tensor's accessor had its type checked where it was made.
    if (access.pointer.source->followsStrides && view.family->isTensor) return;
    const Element asked = access.as->element;
    // Bytes may be read as anything, and anything as bytes.
    if (readsAs(elementOf(view), asked) || sizeOf(asked) <= 1 || (sizeOf(elementOf(view)) == 1 && !isFloating(asked)) ||
        isWorkspace(view))
      return;
    const bool isArgument = !access.isOnHost;
    machine.journal.report(
        {"tensor-dtype-mismatch",
         machine.memory.location,
         llvm::formatv("{0} holds {1}, but is {2} as {3}", access.pointer.source->owner, nameOf(elementOf(view)),
                       isArgument       ? "passed on"
                       : access.isWrite ? "written"
                                        : "read",
                       nameOf(asked)),
         {noteOnSource(access.pointer)},
         access.pointer.source->origin()});
  }

  void on(const Machine& machine, const RawCopy& copy) override {
    if (!copy.from.source && !copy.to.source) return;
    const Contents from = contentsAt(machine, copy.from);
    const Contents to = contentsAt(machine, copy.to);
    // Copying one number into a variable of another type is how C++ spells a bit cast.
    const auto isVariable = [&](const Pointer& side) { return !side.source && !machine.places[side.place].isBlock; };
    if (sizeOf(from.element) == sizeOf(to.element) && copy.bytes == sizeOf(from.element) &&
        (isVariable(copy.from) || isVariable(copy.to)))
      return;
    if (!from.isRaw && !to.isRaw && !readsAs(from.element, to.element) && !isByteImageOf(machine, copy, from, to)) {
      machine.journal.report({"tensor-dtype-mismatch",
                              machine.memory.location,
                              llvm::formatv("the {0} in {1} are copied byte for byte into {2}, which holds {3}",
                                            nameOf(from.element), from.owner, to.owner, nameOf(to.element)),
                              {noteOnSource(copy.from), noteOnSource(copy.to)},
                              {},
                              siteOf(copy.from.source ? copy.from : copy.to)});
      return;
    }
    for (const Pointer* side : {&copy.from, &copy.to}) {
      const std::optional<View> view = sourceOf(machine, *side);
      const Element element = view && elementOf(*view) != Element::Unknown ? elementOf(*view)
                              : side == &copy.from                         ? to.element
                                                                           : from.element;
      if (!view || sizeOf(element) <= 1 || !machine.solver.areEqual(side->offset, view->offset)) continue;
      if (!machine.solver.areEqual(copy.bytes, machine.countOf(*view))) continue;
      // The first of four rows of floats has as many bytes as all have elements.
      if (!copy.count || mayCountBytes(*copy.count, *view, sizeOf(element))) continue;
      // The other side may be a buffer of exactly that many bytes, which a part is meant to fill.
      if ((side == &copy.from ? to : from).bytes == machine.solver.resolve(copy.bytes) && copy.bytes.isConstant())
        continue;
      machine.journal.report(
          {"tensor-dtype-mismatch",
           machine.memory.location,
           llvm::formatv("the byte count is the number of elements in {0}, but each {1} has {2} bytes",
                         side->source->owner, nameOf(element), sizeOf(element)),
           {},
           {},
           siteOf(*side)});
    }
  }

 private:
  /// Whether the count is written with the element's size, or is a product that the first row fits.
  static bool mayCountBytes(const Expr& count, const View& view, std::int64_t size, int depth = 0) {
    const Shape shape = withoutOnes(view.shape.value_or(Shape()));
    if (count.kind == Expr::Kind::Number) return count.number == size && !llvm::is_contained(shape, Poly(size));
    if (count.variable) {
      const Expr* initializer = count.variable->initializer;
      return initializer && depth < kMaxVariablesFollowed && mayCountBytes(*initializer, view, size, depth + 1);
    }
    if (count.kind == Expr::Kind::Binary && shape.size() > 1 && shape[0] == size) return true;
    return !count.function && llvm::any_of(count.operands, [&](const Expr* operand) {
      return mayCountBytes(*operand, view, size, depth);
    });
  }

  /// A tensor of bytes serves as storage for a buffer of another type.
  static bool isByteImageOf(const Machine& machine, const RawCopy& copy, const Contents& from, const Contents& to) {
    const auto stores = [&](const Contents& bytes, const Contents& other, const Pointer& pointer) {
      const bool isFlat = pointer.source && (!pointer.source->view.shape || pointer.source->view.shape->size() == 1);
      const bool fits = bytes.bytes && other.bytes && machine.solver.areEqual(*bytes.bytes, *other.bytes);
      if (pointer.source && unpacksPixels(other.element, pointer.source->view)) return true;
      return sizeOf(bytes.element) == 1 && (fits || (isFlat && !(bytes.bytes && other.bytes)));
    };
    return stores(from, to, copy.from) || stores(to, from, copy.to);
  }
};

}  // namespace

std::unique_ptr<Observer> makeDtypeAccessCheck() { return std::make_unique<DtypeAccessCheck>(); }

}  // namespace tensor_tidy
