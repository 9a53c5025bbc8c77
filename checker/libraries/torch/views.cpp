// Operators that show the same memory with another shape or other strides.
#include <numeric>

#include "checker/libraries/torch/tensor.h"

namespace tensor_tidy::libtorch {
namespace {

/// Edits the shape of a tensor whose rank is known. Each step returns false when it cannot tell the result.
class Reshaper {
 public:
  Reshaper(Machine& machine, View& tensor)
      : machine_(machine), tensor_(tensor), shape_(*tensor.shape), strides_(tensor.strides) {}

  bool permute(const Shape& dims) {
    Shape shape;
    Shape strides;
    for (const Poly& dim : dims) {
      const std::optional<std::size_t> index = dimensionOf(dim, shape_.size());
      if (!index) return false;
      shape.push_back(shape_[*index]);
      strides.push_back(strides_[*index]);
    }
    shape_ = std::move(shape);
    strides_ = std::move(strides);
    return true;
  }

  bool transpose(const std::optional<Poly>& first, const std::optional<Poly>& second) {
    const std::optional<std::size_t> a = dimensionOf(first, shape_.size());
    const std::optional<std::size_t> b = dimensionOf(second, shape_.size());
    if (!a || !b) return false;
    std::swap(shape_[*a], shape_[*b]);
    std::swap(strides_[*a], strides_[*b]);
    return true;
  }

  bool move(const std::optional<Poly>& source, const std::optional<Poly>& destination) {
    const std::optional<std::size_t> from = dimensionOf(source, shape_.size());
    const std::optional<std::size_t> to = dimensionOf(destination, shape_.size());
    if (!from || !to) return false;
    const Poly size = shape_[*from];
    const Poly stride = strides_[*from];
    remove(*from);
    insert(*to, size, stride);
    return true;
  }

  bool select(const std::optional<Poly>& dim, const std::optional<Poly>& position) {
    const std::optional<std::size_t> index = dimensionOf(dim, shape_.size());
    if (!index) return false;
    advance(position ? fromFront(*position, *index) * strides_[*index] : unknownAdvance(machine_));
    remove(*index);
    return true;
  }

  /// A slice is cut down to what there is. narrow() throws instead, so its bounds are exact.
  bool slice(const std::optional<Poly>& dim, const std::array<std::optional<Poly>, 3>& bounds, bool clamps = true) {
    const std::optional<std::size_t> index = dimensionOf(dim, shape_.size());
    const std::int64_t step = bounds[2].value_or(1).constant().value_or(0);
    if (!index || step < 1) return false;
    Poly start = fromFront(bounds[0].value_or(0), *index);
    if (start.constant().value_or(0) < 0) start = 0;
    Poly stop = fromFront(bounds[1].value_or(shape_[*index]), *index);
    const bool isOpenEnded = stop.constant() > INT32_MAX;
    if (isOpenEnded || machine_.solver.rangeOf(stop - shape_[*index]).low >= 0) stop = shape_[*index];
    const Solver& solver = machine_.solver;
    const bool isWithin =
        solver.provesAtMost(0, start) && solver.provesAtMost(start, stop) && solver.provesAtMost(stop, shape_[*index]);
    if (clamps && !isWithin) noteGuess(machine_);
    advance(start * strides_[*index]);
    shape_[*index] = machine_.solver.apply(Operator::Divide, stop - start + (step - 1), step);
    strides_[*index] = strides_[*index] * step;
    return shape_[*index].constant().value_or(1) > 0;
  }

  bool squeeze(const std::optional<Poly>& dim, bool isGiven) {
    const std::optional<std::size_t> only = dimensionOf(dim, shape_.size());
    if (isGiven && !only) return false;
    for (std::size_t index = shape_.size(); index-- > 0;) {
      if (only && index != *only) continue;
      // Whether a dimension goes depends on its size.
      if (!shape_[index].isConstant() && only) return false;
      if (!machine_.solver.truthOf(shape_[index] - 1)) noteGuess(machine_);
      if (shape_[index] == 1) remove(index);
    }
    return true;
  }

  bool unsqueeze(const std::optional<Poly>& dim) {
    const std::optional<std::size_t> index = dimensionOf(dim, shape_.size() + 1);
    if (index) insert(*index, 1, *index < shape_.size() ? shape_[*index] * strides_[*index] : 1);
    return index.has_value();
  }

  bool expand(const std::optional<Shape>& sizes) {
    if (!sizes || sizes->size() < shape_.size()) return false;
    while (shape_.size() < sizes->size()) insert(0, 1, 0);
    for (const auto [size, stride, wanted] : llvm::zip(shape_, strides_, *sizes)) {
      if (wanted == -1 || wanted == size) continue;
      if (size != 1) return false;
      size = wanted;
      stride = 0;
    }
    return true;
  }

  bool diagonal() {
    if (shape_.size() != 2 || shape_[0] != shape_[1]) return false;
    strides_[0] = strides_[0] + strides_[1];
    remove(1);
    return true;
  }

  bool unfold(const std::optional<Poly>& dim, const std::optional<Poly>& size, const std::optional<Poly>& step) {
    const std::optional<std::size_t> index = dimensionOf(dim, shape_.size());
    // Windows whose size is worked out at run time may well lie end to end.
    if (!index || !size || !step || !(*size - *step).isConstant()) return false;
    insert(shape_.size(), *size, Poly(strides_[*index]));
    shape_[*index] = machine_.solver.apply(Operator::Divide, shape_[*index] - *size, *step) + 1;
    strides_[*index] = strides_[*index] * *step;
    return true;
  }

  bool reverse() {
    std::ranges::reverse(shape_);
    std::ranges::reverse(strides_);
    return true;
  }

  bool index(llvm::ArrayRef<Index> indices) {
    const auto takesDimension = [](const Index& index) { return index.kind <= Index::Kind::Slice; };
    std::int64_t dim = 0;
    for (const auto [position, index] : llvm::enumerate(indices)) {
      if (index.kind == Index::Kind::Ellipsis)
        dim = std::ssize(shape_) - llvm::count_if(indices.drop_front(position), takesDimension);
      if (index.kind == Index::Kind::Integer && !select(dim, index.bounds[0])) return false;
      if (index.kind == Index::Kind::Slice && !slice(dim++, index.bounds)) return false;
      if (index.kind == Index::Kind::NewAxis && !unsqueeze(dim++)) return false;
    }
    return true;
  }

 private:
  Poly fromFront(const Poly& position, std::size_t dim) const {
    return position.isConstant() && position.constantTerm() < 0 ? position + shape_[dim] : position;
  }
  void advance(const Poly& elements) {
    const std::int64_t size = tensor_tidy::sizeOf(elementOf(tensor_));
    tensor_.offset = tensor_.offset + elements * (size > 0 ? Poly(size) : unknownAdvance(machine_));
  }
  void remove(std::size_t dim) {
    shape_.erase(shape_.begin() + static_cast<std::ptrdiff_t>(dim));
    strides_.erase(strides_.begin() + static_cast<std::ptrdiff_t>(dim));
  }
  void insert(std::size_t dim, const Poly& size, const Poly& stride) {
    shape_.insert(shape_.begin() + static_cast<std::ptrdiff_t>(dim), size);
    strides_.insert(strides_.begin() + static_cast<std::ptrdiff_t>(dim), stride);
  }

  Machine& machine_;
  View& tensor_;
  Shape& shape_;
  Shape& strides_;
};

bool reshapeBy(Reshaper reshaper, Rule rule, const Operands& operands, std::size_t rank) {
  const auto integer = [&](std::size_t index) { return operands.integer(index); };
  switch (rule) {
    case Rule::Permute:
      return operands.list() && operands.list()->size() == rank && reshaper.permute(*operands.list());
    case Rule::MatrixTranspose:
      return rank < 2 || reshaper.transpose(0, 1);
    case Rule::BatchTranspose:
      return reshaper.transpose(-2, -1);
    case Rule::Reverse:
      return reshaper.reverse();
    case Rule::Unfold:
      return reshaper.unfold(integer(0), integer(1), integer(2));
    case Rule::Transpose:
      return reshaper.transpose(integer(0), integer(1));
    case Rule::Move:
      return reshaper.move(integer(0), integer(1));
    case Rule::Select:
      return reshaper.select(integer(0), integer(1));
    case Rule::Slice:
      return reshaper.slice(integer(0), {integer(1), integer(2), integer(3)});
    case Rule::Narrow:
      return integer(1) && integer(2) &&
             reshaper.slice(integer(0), {integer(1), *integer(1) + *integer(2), 1}, /*clamps=*/false);
    case Rule::Squeeze:
      return operands.lists.empty() && reshaper.squeeze(integer(0), !operands.integers.empty());
    case Rule::Diagonal:
      return integer(0) == 0 && reshaper.diagonal();
    case Rule::Unsqueeze:
      return reshaper.unsqueeze(integer(0));
    default:
      return reshaper.expand(operands.tensors.size() > 1 ? operands.tensors[1].shape : operands.list());
  }
}

bool onlyChangesOnes(Rule rule) { return rule == Rule::Squeeze || rule == Rule::Unsqueeze; }

View finishView(Machine& machine, const View& source, View view, bool isKnown, bool keepsContiguity,
                llvm::StringRef name) {
  const TensorOperator kind = operatorNamed(name);
  if (!onlyChangesOnes(kind.rule)) view.storedAs.reset();
  if (!isKnown) {
    forgetShape(machine, view);
    view.offset = source.offset + (kind.has(KeepsStart) ? 0 : unknownAdvance(machine));
    view.stridesAreAssumed = !keepsContiguity || source.stridesAreAssumed || !isContiguous(source);
  }
  if (isContiguous(source) && !isContiguous(view)) {
    view.layoutCause = {machine.memory.location, "'" + name.str() + "' makes the tensor non-contiguous"};
  }
  return aliasOf(machine, std::move(view));
}

View withStrides(Machine& machine, View view, const Operands& operands) {
  layOut(machine, view, operands);
  // The offset counts from the start of the storage, which may lie before the view's own.
  if (const std::optional<Poly> offset = operands.integer(0))
    view.offset = view.isWholeBuffer ? *offset * machine.elementBytesOf(view) : unknownAdvance(machine, {});
  view.storedAs.reset();
  return aliasOf(machine, view);
}

}  // namespace

std::optional<View> applyView(Machine& machine, llvm::StringRef name, const Operands& operands) {
  const TensorOperator kind = operatorNamed(name);
  if (operands.tensors.empty() || !kind.isView()) return {};
  const Rule rule = kind.rule;
  View view = operands.tensors[0];
  if (rule == Rule::Alias) return aliasOf(machine, view);
  if (rule == Rule::AsStrided)
    return operands.lists.empty() ? std::nullopt : std::optional(withStrides(machine, view, operands));
  if (rule == Rule::Permute && operands.list()) revealRank(machine, view, operands.list()->size());
  if (const std::optional<std::int64_t> rank = rankOf(machine, view).constant(); rank && *rank < 16) {
    revealRank(machine, view, static_cast<std::size_t>(*rank));
  }
  // t() takes at most two dimensions, and has a point only with two.
  if (rule == Rule::MatrixTranspose && !view.shape && machine.solver.rangeOf(rankOf(machine, view)).high >= 2) {
    revealRank(machine, view, 2);
    machine.state.presumesInputs = true;
    noteGuess(machine);
  }
  const bool isKnown = view.shape && reshapeBy(Reshaper(machine, view), rule, operands, view.shape->size());
  const bool takesLeadingPart = (rule == Rule::Select || rule == Rule::Narrow) && operands.integer(0) == 0;
  return finishView(machine, operands.tensors[0], view, isKnown, onlyChangesOnes(rule) || takesLeadingPart, name);
}

View applyIndices(Machine& machine, View tensor, llvm::ArrayRef<Index> indices) {
  const auto has = [&](Index::Kind kind) {
    return llvm::any_of(indices, [&](const Index& index) { return index.kind == kind; });
  };
  if (has(Index::Kind::Tensor) || has(Index::Kind::Unknown)) {
    forgetShape(machine, tensor);
    if (has(Index::Kind::Tensor)) return copyOf(machine, tensor);
    tensor.sharing.certainty = Certainty::Possible;
    tensor.offset = unknownAdvance(machine, {});
    return aliasOf(machine, tensor);
  }
  const View source = tensor;
  const bool isKnown = tensor.shape && Reshaper(machine, tensor).index(indices);
  const bool onlySelects = !has(Index::Kind::Slice) && !has(Index::Kind::Ellipsis);
  return finishView(machine, source, std::move(tensor), isKnown, onlySelects, "index");
}

}  // namespace tensor_tidy::libtorch
