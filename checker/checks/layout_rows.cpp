// tensor-layout-mismatch, where a view's rows do not begin where the memory's do
#include "checker/checks/evidence.h"

namespace tensor_tidy {
namespace {

class RowCheck final : public Observer {
 public:
  void on(const Machine& machine, const Wrap& wrap) override {
    if (!wrap.view.shape || sizeOf(elementOf(wrap.view)) == 0) return;
    const std::string problem = wrap.rowBytes != 0   ? ofStep(machine, wrap)
                                : wrap.memory.source ? ofStrides(machine, wrap)
                                                     : ofRecords(machine, wrap);
    if (!problem.empty()) machine.journal.report({"tensor-layout-mismatch", wrap.view.borrow->site, problem});
  }

 private:
  static std::string ofStep(const Machine& machine, const Wrap& wrap) {
    const Shape& shape = *wrap.view.shape;
    const Poly row = productOf(llvm::ArrayRef(shape).drop_front()) * sizeOf(elementOf(wrap.view));
    if (shape[0] == 1 || !machine.solver.exceeds(row, wrap.rowBytes)) return {};
    return llvm::formatv("the row step is {0}, but it counts bytes, and a row has {1}",
                         spellBytes(machine, wrap.rowBytes), spellBytes(machine, row));
  }

  static std::string ofStrides(const Machine& machine, const Wrap& wrap) {
    const View image = *sourceOf(machine, wrap.memory);
    if (!image.isImage || sizeOf(elementOf(wrap.view)) == 1) return {};
    const Poly step = machine.solver.resolve(machine.rowStrideOf(image) * machine.elementBytesOf(image));
    if (step.isConstant() || isContiguous(wrap.view) || !llvm::is_contained(wrap.view.strides, step)) return {};
    return llvm::formatv("a stride is the step of {0}, which counts bytes, but strides count elements; use step1()",
                         wrap.memory.source->owner);
  }

  /// Points, boxes and the like: each element of the buffer is several numbers.
  static std::string ofRecords(const Machine& machine, const Wrap& wrap) {
    const Type* record = machine.places[wrap.memory.place].elementType;
    const Contents contents = contentsAt(machine, wrap.memory);
    const std::int64_t size = sizeOf(elementOf(wrap.view));
    const Shape shape = withoutOnes(*wrap.view.shape);
    if (!record || !record->isObject() || record->size <= size || !contents.bytes || shape.size() != 2 ||
        !isContiguous(wrap.view) || wrap.view.stridesAreAssumed)
      return {};
    const std::optional<Poly> count = contents.bytes->dividedBy(record->size);
    // A plain table of fixed size may be meant to take another shape.
    if (record->kind == Type::Kind::Array && count && count->isConstant()) return {};
    if (shape[0] == count && shape[1].isConstant() && shape[1].constantTerm() * size < record->size) {
      return llvm::formatv(
          "each element of {0} has {1} bytes, but each row of the {2} has {3}; wrap whole elements, then slice",
          contents.owner, record->size, wrap.view.family->noun, shape[1].constantTerm() * size);
    }
    if (shape[1] != count || shape[0] * size != record->size || shape[0] == shape[1]) return {};
    return llvm::formatv(
        "{0} holds {1} elements of {2} numbers each, but the {3} has shape {4}; wrap it in that order, then transpose",
        contents.owner, machine.symbols.spell(*count), record->size / size, wrap.view.family->noun,
        machine.symbols.spell(*wrap.view.shape));
  }
};

}  // namespace

std::unique_ptr<Observer> makeRowCheck() { return std::make_unique<RowCheck>(); }

}  // namespace tensor_tidy
