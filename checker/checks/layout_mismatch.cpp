// tensor-layout-mismatch
#include "checker/checks/evidence.h"

namespace tensor_tidy {
namespace {

class LayoutCheck final : public Observer {
 public:
  void on(const Machine& machine, const Wrap& wrap) override {
    const Cell* cell = machine.memory.find(wrap.memory.place);
    Pointer memory = wrap.memory;
    // A plain buffer that was filled from an image has the image's order.
    if (!memory.source && cell && cell->order.copiedFrom && memory.offset == 0)
      memory = {memory.place, cell->order.copiedFrom->view.offset, cell->order.copiedFrom};
    const std::optional<View> source = sourceOf(machine, memory);
    if (!source || !source->shape || !machine.solver.areEqual(memory.offset, source->offset) ||
        !isContiguous(wrap.view))
      return;
    if (wrap.view.stridesAreAssumed && wrap.view.shape) return;
    // A smaller header at the start of an image uses it as room, as for one plane.
    if (source->isImage && wrap.view.isImage && !isScattered(*source) && wrap.view.shape->back() == 1) return;
    const bool mayBeReordered = cell && cell->order.isFilledByHand && wrap.memory.source && source->isImage;
    compare(machine, memory, *source, wrap.view, mayBeReordered, wrap.view.borrow->origin, false);
  }

  void on(const Machine& machine, const Relabel& relabel) override {
    View image;
    image.isImage = true;
    image.shape = relabel.image;
    const std::string confusion = confusionOf(image, relabel.view);
    if (confusion.empty() || !std::ranges::is_permutation(withoutOnes(relabel.image), withoutOnes(*relabel.view.shape)))
      return;
    machine.journal.report(
        {"tensor-layout-mismatch",
         machine.memory.location,
         llvm::formatv("{0}: an image laid out as {1} is reshaped to {2}, which moves nothing; use permute()",
                       confusion, machine.symbols.spell(relabel.image), machine.symbols.spell(*relabel.view.shape)),
         {{relabel.view.lineage, "the image is wrapped here"}},
         {},
         relabel.view.lineage});
  }

  void on(const Machine& machine, const RawCopy& copy) override {
    if (!copy.from.source && !copy.to.source) return;
    const std::optional<View> from = sourceOf(machine, copy.from);
    const std::optional<View> to = sourceOf(machine, copy.to);
    const auto covers = [&](const std::optional<View>& view, const Pointer& pointer) {
      return view && view->shape && machine.solver.areEqual(pointer.offset, view->offset) &&
             machine.solver.resolve(copy.bytes).dividedBy(productOf(*view->shape)).value_or(0).isPositiveForSizes();
    };
    if (covers(from, copy.from) && covers(to, copy.to) && isContiguous(*to) && !to->stridesAreAssumed) {
      const Cell* cell = machine.memory.find(from->buffer);
      compare(machine, copy.from, *from, *to, cell && cell->order.isFilledByHand && from->isImage, here(machine), true);
      return;
    }
    const bool haveSameLayout = from && to && from->shape && from->shape == to->shape && from->strides == to->strides;
    if (haveSameLayout && elementsSpanned(*from) == productOf(*from->shape)) return;
    checkRun(machine, copy.from, copy.bytes, false, here(machine));
    // A destination with no gaps may have been permuted to match the order of what is copied in.
    const bool hasNoGaps = covers(to, copy.to) && elementsSpanned(*to) == productOf(*to->shape);
    const bool ignoresOrder =
        hasNoGaps && covers(from, copy.from) && isContiguous(*from) && !readsInMemoryOrder(machine, *to, *from);
    // Not so one that merely inherited a transpose, as empty_like does.
    const bool isInherited = hasNoGaps && !from && to->isWholeBuffer && to->shape->size() == 2;
    if (!hasNoGaps || ignoresOrder || isInherited) checkRun(machine, copy.to, copy.bytes, true, here(machine));
  }

  void on(const Machine& machine, const Access& access) override {
    if (!access.pointer.source || access.pointer.source->followsStrides || !access.as) return;
    const View view = *sourceOf(machine, access.pointer);
    const Poly count = machine.countOf(view);
    if (access.isInAnyOrder && elementsSpanned(view) == count &&
        machine.solver.areEqual(*access.bytes, count * access.as->size))
      return;
    if (access.bytes) {
      checkRun(machine, access.pointer, *access.bytes, access.isWrite, access.pointer.source->origin());
      return;
    }
    if (!isScattered(view) || stridesAreRead(machine, view) || access.as->size == 0) return;
    // Code that is not followed is given only the pointer, so it cannot know the strides.
    const Poly offset = machine.solver.resolve(access.pointer.offset - view.offset);
    if (knowsAStride(view, access, offset.dividedBy(access.as->size))) return;
    if (access.isOnHost && staysOnElements(view, offset.dividedBy(access.as->size))) return;
    const bool mayWrite = access.isWrite || !access.isOnHost;
    reportScattered(machine, access.pointer, view, access.pointer.source->origin(),
                    mayWrite ? Remedy() : copyVariable(machine, access.pointer), /*needsUnrolledLoop=*/true);
  }

 private:
  static Origin here(const Machine& machine) { return {machine.memory.location, machine.currentCalls}; }
  static bool stridesAreRead(const Machine& machine, const View& view) {
    return machine.memory.cell(view.buffer).order.stridesAreRead;
  }

  /// Whether a true stride, which a packed tensor would not have, scales a part of the index or goes with the pointer.
  static bool knowsAStride(const View& view, const Access& access, const std::optional<Poly>& index) {
    const Shape packed = packedStrides(*view.shape);
    return llvm::any_of(view.strides, [&](const Poly& stride) {
      if (stride == 0 || llvm::is_contained(packed, stride)) return false;
      if (llvm::count(access.companions, stride) > llvm::count(*view.shape, stride)) return true;
      return index && llvm::any_of(index->terms(), [&](const Poly::Term& term) {
               Poly part = term.coefficient;
               for (const Symbol factor : term.factors) part = part * Poly(factor);
               return part.dividedBy(stride).value_or(0).symbol().has_value();
             });
    });
  }

  /// Whether an index is the first, stays within the first run, or is a multiple of the one stride.
  static bool staysOnElements(const View& view, const std::optional<Poly>& index) {
    if (!index) return false;
    const Poly run = contiguousRun(view);
    if (index->isConstant() && (*index == 0 || run.constant().value_or(INT64_MAX) > index->constantTerm())) return true;
    Shape strides;
    for (const auto [size, stride] : llvm::zip(*view.shape, view.strides)) {
      if (size != 1) strides.push_back(stride);
    }
    if (strides.size() == 1) return index->dividedBy(strides[0]).has_value();
    // Rows with gaps between them are followed when the index is a multiple of the row stride, plus a column.
    const std::optional<std::int64_t> width = run.constant();
    if (strides.size() != 2 || width <= 1) return false;
    for (std::int64_t column = 0; column < std::min<std::int64_t>(*width, 64); ++column) {
      if ((*index - column).dividedBy(strides[0])) return true;
    }
    return false;
  }

  /// The pointer would then show the memory as it was when it was taken, so that must not have changed.
  static Remedy copyVariable(const Machine& machine, const Pointer& pointer) {
    const Source& source = *pointer.source;
    const unsigned writes = machine.memory.cell(pointer.place).writes.all;
    if (!source.view.family->isTensor || writes != source.writes) return {};
    return {.kind = Remedy::Kind::ContiguousVariable,
            .expr = source.object,
            .statement = source.statement,
            .isUnwritten = writes == 0};
  }

  /// A copy made in the statement that reads it lives long enough.
  static Remedy copyOperand(const Machine& machine, const Pointer& pointer) {
    const Source& source = *pointer.source;
    const bool isPlain =
        source.object && source.object->kind != Expr::Kind::Alias && source.object->type->kind == Type::Kind::Record;
    if (!source.view.family->isTensor || !isPlain || source.statement != machine.statement)
      return copyVariable(machine, pointer);
    return {Remedy::Kind::ContiguousOperand, source.object};
  }

  void reportScattered(const Machine& machine, const Pointer& pointer, const View& view, Origin origin,
                       const Remedy& remedy, bool needsUnrolledLoop = false) {
    if (misread_.contains(view.wrappedAt)) return;
    Finding finding{
        "tensor-layout-mismatch",
        machine.memory.location,
        llvm::formatv("{0} is not contiguous, with shape {1} and strides {2}, but its memory is used as if it were",
                      pointer.source->owner, machine.symbols.spell(*view.shape), machine.symbols.spell(view.strides)),
        {view.layoutCause, noteOnSource(pointer)},
        origin,
        siteOf(pointer),
        remedy,
        {pointer.source->site, view.family->isTensor ? "call contiguous() first, and keep the result"
                                                     : "call clone() first, or pass the row step as a stride"}};
    finding.needsUnrolledLoop = needsUnrolledLoop;
    machine.journal.report(std::move(finding));
  }

  void checkRun(const Machine& machine, const Pointer& pointer, const Poly& bytes, bool isWrite, Origin origin) {
    const std::optional<View> view = sourceOf(machine, pointer);
    if (!view || !isScattered(*view) || sizeOf(elementOf(*view)) == 0) return;
    const std::int64_t size = sizeOf(elementOf(*view));
    const bool coversAll = machine.solver.areEqual(bytes, productOf(*view->shape) * size);
    if (!coversAll && (stridesAreRead(machine, *view) || !machine.solver.exceeds(bytes, contiguousRun(*view) * size)))
      return;
    const bool isRange = origin.location != machine.memory.location;
    reportScattered(machine, pointer, *view, origin,
                    isWrite   ? Remedy()
                    : isRange ? copyVariable(machine, pointer)
                              : copyOperand(machine, pointer));
  }

  /// What is wrong with reading packed memory of the one shape as the other; empty when nothing is.
  static std::string confusionOf(const View& source, const View& reader) {
    const Shape held = withoutOnes(*source.shape);
    Shape read = withoutOnes(*reader.shape);
    // In a batch, each image has the other sizes.
    if (source.isImage && read.size() == 4) read.erase(read.begin());
    // A Mat of four dimensions is a blob: images, channels, rows, columns.
    if (const Shape& blob = *source.shape; !source.isImage && !source.family->isTensor && blob.size() == 4 &&
                                           held != read && read == withoutOnes({blob[0], blob[2], blob[3], blob[1]}))
      return "planes are read as interleaved pixels";
    if (held == read || (!source.isImage && !reader.isImage) || productOf(held) == 0) return {};
    const Shape& image = source.isImage ? *source.shape : *reader.shape;
    const Shape& other = source.isImage ? read : held;
    const Poly &rows = image[0], &cols = image[1], &channels = image[2];
    const auto isPlane = [&](const Poly& a, const Poly& b) {
      return (a == rows && b == cols) || (a == cols && b == rows);
    };
    const bool hasChannels = channels != 1 && rows != 1 && cols != 1;
    if (other.size() == 3 && hasChannels && other[2] != channels) {
      const bool countsChannels = other[0] == channels || (!channels.isConstant() && other[0].constant() <= 4);
      const bool sizeIsOpen = source.isImage && !rows.isConstant() && other[2].constant() > 4 && channels.isConstant();
      if (countsChannels && (isPlane(other[1], other[2]) || sizeIsOpen)) {
        return source.isImage ? "interleaved pixels are read as planes" : "planes are read as interleaved pixels";
      }
    }

    const bool isOneLine = source.isImage && channels.constant() > 1 && held.size() == 2;
    if (isOneLine && other == Shape{channels, held[0]}) return "interleaved pixels are read as planes";
    if (other.size() < 2 || other.size() > 3 || rows == 1 || cols == 1) return {};
    if (other[0] == cols && other[1] == rows && rows != cols) return "rows and columns are swapped";
    const Poly otherChannels = other.size() == 3 ? other[2] : 1;
    const bool differ = channels.isConstant() && otherChannels.isConstant() && channels != otherChannels;
    const bool mayBeFirstPlane = !source.isImage && other.size() == 3 && channels == 1 && isPlane(other[1], other[2]);
    return other[0] == rows && other[1] == cols && differ && !mayBeFirstPlane ? "the number of channels differs" : "";
  }

  void compare(const Machine& machine, const Pointer& pointer, const View& source, const View& reader,
               bool mayBeReordered, Origin origin, bool isCopy) {
    if (isScattered(source)) {
      if (reader.shape && readsInMemoryOrder(machine, source, reader)) return;
      reportScattered(machine, pointer, source, origin,
                      isCopy ? copyOperand(machine, pointer) : copyVariable(machine, pointer));
      return;
    }
    if (!reader.shape || mayBeReordered || isComplex(elementOf(source)) || isComplex(elementOf(reader)) ||
        !isContiguous(source) || (source.stridesAreAssumed && !source.isImage))
      return;
    View stored = source;
    if (source.relabelledAt != 0 && source.storedAs && (!source.isImage || confusionOf(source, reader).empty()))
      stored.shape = source.storedAs;
    const std::string confusion = confusionOf(stored, reader);
    if (confusion.empty() || misread_.contains(source.wrappedAt)) return;
    if (!isCopy) misread_.insert(origin.location);
    machine.journal.report(
        {"tensor-layout-mismatch",
         machine.memory.location,
         llvm::formatv("{0}: {1} is laid out as {2}, but the {3} has shape {4}", confusion, pointer.source->owner,
                       machine.symbols.spell(*stored.shape), reader.family->noun, machine.symbols.spell(*reader.shape)),
         {{origin.location, source.isImage ? "a Mat is rows, columns, channels: wrap it in that order, then permute"
                            : !reader.isImage
                                ? "wrap it in its own order, then permute"
                                : "a Mat is rows, columns, channels: permute to that order, then call contiguous()"},
          {source.storedAs ? source.relabelledAt : 0, "reshaping moves no element"}},
         origin,
         siteOf(pointer)});
  }

  static bool readsInMemoryOrder(const Machine& machine, const View& source, const View& reader) {
    const Shape read = withoutOnes(*reader.shape);
    // The reader has fewer dimensions, so one of the sizes that are not known may be 1.
    const Shape held = withoutOnes(*source.shape);
    if (!source.isImage && read.size() == 2 && held.size() == 3 && !held[2].isConstant()) return true;
    if (!machine.solver.exceeds(productOf(read), contiguousRun(source)) &&
        productOf(read) != productOf(*source.shape)) {
      // Less than the whole is read, so it may be a part that does lie in order.
      if (productOf(read).isConstant() == productOf(*source.shape).isConstant() || !source.isImage) return true;
    }
    const std::optional<std::vector<std::size_t>> order = memoryOrder(source);
    if (!order || read == withoutOnes(*source.shape)) return false;
    Shape stored;
    for (const std::size_t dim : *order) stored.push_back((*source.shape)[dim]);
    const bool includesPadding = read.size() > 1 && productOf(llvm::ArrayRef(read).drop_front()) == source.strides[0];
    return includesPadding ||
           (withoutOnes(stored) == read && stridesInOrder(*source.shape, *order) == source.strides) ||
           (withoutOnes(stored) == read && elementsSpanned(source) == productOf(read));
  }

  /// Borrows with the wrong shape. What is done later to undo that is the same fault.
  std::set<Location> misread_;
};

}  // namespace

std::unique_ptr<Observer> makeLayoutCheck() { return std::make_unique<LayoutCheck>(); }

}  // namespace tensor_tidy
