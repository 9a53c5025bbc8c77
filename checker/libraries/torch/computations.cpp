// The dtype, shape and strides of the tensors that operators compute.
#include "checker/libraries/torch/promotion.h"

namespace tensor_tidy::libtorch {
namespace {

class Computation {
 public:
  Computation(Machine& machine, llvm::StringRef name, const Operands& operands)
      : machine_(machine),
        name_(name),
        kind_(operatorNamed(name)),
        operands_(operands),
        first_(operands.tensors[0]),
        result_(first_) {
    if (result_.truth == Truth::One) result_.truth = Truth::Unknown;
    result_.invertedAt = 0;
  }

  View elementwise() {
    keepOrder(result_);
    // `pow(2, t)` is the one operator here that does not keep the order of its operand.
    if (name_ == "pow" && operands_.startsWithScalar && !isContiguous(result_)) pack(result_, Shape(*result_.shape));
    for (const View& other : llvm::drop_begin(operands_.tensors)) combine(other);
    const int category = categoryOf(elementOf(result_));
    for (const ScalarOperand& scalar : operands_.scalars) {
      // The 1 that add and sub scale by changes nothing.
      if (category == 2 || name_ == "addcmul" ||
          (scalar.isFloat == false && (category != 0 || operands_.tensors.size() > 1)))
        continue;
      setType(category < 0 || !scalar.isFloat ? std::nullopt
                                              : std::optional(*scalar.isFloat ? operands_.defaultDtype : kLong));
      if (!scalar.isFloat) break;
    }
    // The call throws, and what follows from it is the same fault.
    if (kind_.has(Bitwise) && category == 2) setType({});
    if (name_ == "square" && category == 0) setType(kLong);
    // A division that rounds keeps integers.
    const bool rounds =
        operands_.hasOtherArguments && !operands_.hasUnsureOptional && isOneOf(name_, {"div", "divide"});
    if (kind_.has(GivesFloats) && category != 2 && !rounds) {
      setType(category < 0 || operands_.hasOtherArguments ? std::nullopt : std::optional(operands_.defaultDtype));
    }
    if (kind_.has(Compares)) result_.typeCode = kBool;
    if (llvm::any_of(operands_.scalars, isAllBits)) result_.truth = name_ == "div" ? Truth::Unknown : Truth::AllBits;
    if (result_.typeCode == kBool) result_.truth = Truth::One;
    if (name_ == "bitwise_not" &&
        (first_.truth == Truth::One ? category == 1 : first_.typeCode == kByte && first_.truth == Truth::Unknown))
      result_.invertedAt = machine_.memory.location;
    return finish();
  }

  View reduce() {
    const int category = categoryOf(elementOf(first_));
    if (isOneOf(name_, {"argmax", "argmin", "count_nonzero"})) result_.typeCode = kLong;
    if (isOneOf(name_, {"sum", "prod"}) && category != 2) setType(category < 0 ? std::nullopt : std::optional(kLong));
    if (isOneOf(name_, {"any", "all"}) && first_.typeCode != kByte)
      setType(category < 0 ? std::nullopt : std::optional(kBool));
    if (operands_.dtype) result_.typeCode = *operands_.dtype;
    if (name_ == "mean" && !operands_.dtype) machine_.emit(TypeWanted{first_.lineage, true});
    const bool keepsDims = !operands_.flags.empty() && operands_.flags.back() == 1;
    const bool hasNoDims =
        operands_.lists.empty() && llvm::none_of(operands_.integers, [](const auto& dim) { return dim.has_value(); });
    const std::optional<Shape> dims = operands_.list();
    if (hasNoDims && !keepsDims) return shaped(Shape{});
    if (!first_.shape || !dims || dims->empty() || (!operands_.flags.empty() && !operands_.flags.back().isConstant()))
      return shaped({});
    std::vector<bool> isReduced(first_.shape->size());
    for (const Poly& dim : *dims) {
      const std::optional<std::size_t> index = dimensionOf(dim, isReduced.size());
      if (!index) return shaped({});
      isReduced[*index] = true;
    }
    Shape shape;
    for (const auto [size, goes] : llvm::zip(*first_.shape, isReduced)) {
      if (!goes || keepsDims) shape.push_back(goes ? 1 : size);
    }
    return shaped(shape);
  }

  View choose() {
    const llvm::ArrayRef<View> choices = llvm::ArrayRef(operands_.tensors).drop_front();
    const auto areAll = [&](bool isFloat) {
      return llvm::all_of(operands_.scalars, [&](const ScalarOperand& scalar) { return scalar.isFloat == isFloat; });
    };
    if (choices.size() == 2) {
      setType(promote(choices[0], choices[1]));
    } else if (choices.size() == 1) {
      setType(isFloating(elementOf(choices[0])) ? std::optional(choices[0].typeCode) : std::nullopt);
    } else {
      setType(areAll(false)  ? std::optional<Poly>(kLong)
              : areAll(true) ? std::optional(operands_.defaultDtype)
                             : std::nullopt);
    }
    return shaped({});
  }

  void keepCommonType() {
    for (const View& other : operands_.tensors) {
      if (other.typeCode != result_.typeCode)
        setType(kind_.rule == Rule::Join ? promoteAsArrays(result_, other) : std::nullopt);
    }
    // The tensors that are not listed may be wider, though they seldom are.
    if (operands_.hasUnknownTensors && result_.typeCode.isConstant()) noteGuess(machine_);
  }

  View join() {
    keepCommonType();
    const bool isStack = name_ == "stack";
    const auto hasFirstsRank = [&](const View& part) {
      return part.shape && part.shape->size() == first_.shape->size();
    };
    if (!first_.shape || !llvm::all_of(operands_.tensors, hasFirstsRank)) return shaped({});
    Shape shape = *first_.shape;
    const std::optional<std::size_t> dim = dimensionOf(operands_.integer(0).value_or(0), shape.size() + isStack);
    if (!dim) return shaped({});
    Poly total = operands_.hasUnknownTensors ? machine_.solver.fresh(kNonNegative) : 0;
    for (const View& part : operands_.tensors) total = total + (isStack ? 1 : (*part.shape)[*dim]);
    if (operands_.hasUnknownTensors) total = machine_.solver.fresh(kNonNegative);
    if (isStack) shape.insert(shape.begin() + static_cast<std::ptrdiff_t>(*dim), 0);
    shape[*dim] = total;
    return isStack || operands_.hasUnknownTensors || shape.size() != 4 ? shaped(shape)
                                                                       : inFormatOf(operands_.tensors, shape);
  }

  /// Takes some elements along one dimension.
  View pick() {
    if (name_ == "argsort") setType(kLong);
    if (name_ == "gather") return shaped(operands_.tensors.back().shape);
    std::optional<Shape> shape = first_.shape;
    if (shape && !isOneOf(name_, {"sort", "argsort"})) {
      const bool isTop = name_ == "topk";
      const std::optional<std::size_t> dim = dimensionOf(operands_.integer(isTop), shape->size());
      const std::optional<Poly> count = isTop ? operands_.integer(0) : machine_.countOf(operands_.tensors.back());
      if (!dim || !count) return shaped({});
      (*shape)[*dim] = *count;
    }
    return shaped(shape);
  }

  View repeat() {
    std::optional<Shape> shape = first_.shape ? operands_.list() : std::nullopt;
    if (!shape) return shaped({});
    for (const auto [times, size] : llvm::zip(llvm::reverse(*shape), llvm::reverse(*first_.shape)))
      times = times * size;
    pack(result_, *shape);
    return finish();
  }

  void checkFactors() {
    if (mayAutocast(machine_)) return setType({});
    for (const View& operand : operands_.tensors) {
      const auto needsFloats = [&](const View& partner) { return partner.lineage == 0 && partner.typeCode == kFloat; };
      if (operand.lineage != 0 && llvm::any_of(operands_.tensors, needsFloats))
        machine_.emit(TypeWanted{operand.lineage, true});
    }
    if (operands_.tensors.size() > 1)
      machine_.emit(
          ModelInput{"'" + name_.str() + "' with that other operand", 0, first_, elementOf(operands_.tensors[1])});
  }

  View convolve() {
    checkFactors();
    const std::optional<Shape> kernel = operands_.tensors.size() > 1 ? operands_.tensors[1].shape : std::nullopt;
    // Only the float kernels of every back end keep the format.
    if (first_.typeCode != kFloat || !first_.shape || first_.shape->size() != 4 || !kernel || kernel->size() != 4 ||
        !kernel->front().isConstant() || operands_.lists.size() != 3)
      return shaped({});
    Shape shape{first_.shape->front(), kernel->front()};
    for (const std::size_t side : {0, 1}) {
      const std::optional<Poly> stride = sideOf(0, side), padding = sideOf(1, side), dilation = sideOf(2, side);
      if (!stride || !padding || !dilation) return shaped({});
      const Poly span = (*first_.shape)[2 + side] + *padding * 2 - *dilation * ((*kernel)[2 + side] - 1) - 1;
      shape.push_back(machine_.solver.apply(Operator::Divide, span, *stride) + 1);
    }
    return inFormatOf(first_, shape);
  }

  View flip() {
    keepStrides(result_);
    return finish();
  }

  View multiply() {
    checkFactors();
    const View* other = operands_.tensors.size() > 1 ? &operands_.tensors[1] : nullptr;
    const bool areMatrices =
        other && first_.shape && other->shape && first_.shape->size() == 2 && other->shape->size() == 2;
    if (!areMatrices || !isOneOf(name_, {"matmul", "mm"})) return shaped({});
    pack(result_, {(*first_.shape)[0], (*other->shape)[1]});
    return finish();
  }

  /// Pooling and upsampling change the last two sizes.
  View resample() {
    const bool isWindowed = name_ == "max_pool2d" || name_ == "avg_pool2d";
    const bool isPlain =
        !isWindowed || (sideOf(3, 0).value_or(1) == 1 && sideOf(3, 1).value_or(1) == 1 && operands_.lists.size() > 2 &&
                        operands_.lists[1] && sideOf(2, 0) && !operands_.flags.empty() && operands_.flags[0] == 0);
    if (!first_.shape || first_.shape->size() < 3 || !sideOf(0, 0) || !isPlain) return shaped({});
    Shape shape = *first_.shape;
    for (const std::size_t side : {0, 1}) {
      Poly& size = shape[shape.size() - 2 + side];
      const Poly window = *sideOf(0, side);
      size = isWindowed ? machine_.solver.apply(Operator::Divide, size + *sideOf(2, side) * 2 - window,
                                                sideOf(1, side).value_or(window)) +
                              1
                        : window;
    }
    return shape.size() == 4 ? inFormatOf(first_, shape) : shaped(shape);
  }

  /// The result of a matrix routine is column-major.
  View columnMajor() {
    if (name_ == "nonzero") {
      result_.typeCode = kLong;
      result_.shape = Shape{machine_.solver.fresh(kNonNegative), rankOf(machine_, first_)};
    }
    if (!result_.shape || result_.shape->size() != 2) return shaped({});
    result_.strides = {1, (*result_.shape)[0]};
    result_.stridesAreAssumed = !(*result_.shape)[1].isConstant();
    result_.layoutCause = {machine_.memory.location, "'" + name_.str() + "' returns a column-major tensor"};
    return finish();
  }

  /// The result is contiguous when the operands are. Otherwise that depends on the kernel.
  View shaped(const std::optional<Shape>& shape) {
    if (shape) {
      pack(result_, *shape);
    } else {
      forgetShape(machine_, result_);
    }
    const auto isPlain = [](const View& operand) { return !operand.stridesAreAssumed && isContiguous(operand); };
    result_.stridesAreAssumed =
        !kind_.has(GivesContiguous) && (!shape || (shape->size() > 1 && !llvm::all_of(operands_.tensors, isPlain)));
    return finish();
  }

  void setType(const std::optional<Poly>& code) {
    result_.typeCode = code ? *code : machine_.solver.fresh(kNonNegative);
  }

 private:
  /// The height's or the width's number in a list that has one for both, or one for each.
  std::optional<Poly> sideOf(std::size_t list, std::size_t side) const {
    if (list >= operands_.lists.size() || !operands_.lists[list] || operands_.lists[list]->empty()) return {};
    return side == 0 ? operands_.lists[list]->front() : operands_.lists[list]->back();
  }

  /// The result is channels-last if all these operands suggest it, and contiguous if no operand does.
  View inFormatOf(llvm::ArrayRef<View> inputs, const Shape& shape) {
    pack(result_, shape);
    if (llvm::all_of(inputs, [](const View& input) { return suggestsChannelsLast(input) == true; })) {
      makeChannelsLast(result_,
                       {machine_.memory.location, "'" + name_.str() + "' keeps its input's channels-last order"});
    } else {
      const auto isPlain = [](const View& operand) { return suggestsChannelsLast(operand) == false; };
      result_.stridesAreAssumed = !llvm::all_of(operands_.tensors, isPlain) && !isChannelsLast(result_);
    }
    return finish();
  }

  static std::optional<Poly> promoteAsArrays(View a, View b) {
    a.shape = b.shape = Shape{1};
    return promote(a, b);
  }

  void combine(const View& other) {
    setType(promote(result_, other));
    if (result_.device != other.device && (!result_.shape || result_.shape->empty()))
      result_.device = machine_.solver.fresh(kNonNegative);
    const std::optional<Shape> shape =
        result_.shape && other.shape ? broadcast(*result_.shape, *other.shape) : std::nullopt;
    if (!shape) {
      forgetShape(machine_, result_);
    } else if (*shape != *result_.shape) {
      const bool arePlain =
          !result_.stridesAreAssumed && !other.stridesAreAssumed && isContiguous(result_) && isContiguous(other);
      pack(result_, *shape);
      result_.stridesAreAssumed = !arePlain;
    }
  }

  View finish() {
    // Some operators on complex numbers give reals.
    if (isComplex(elementOf(result_))) setType({});
    // Autocast also widens 16-bit floats for the operators that need the precision.
    if (isFloating(elementOf(result_)) && tensor_tidy::sizeOf(elementOf(result_)) == 2 && mayAutocast(machine_))
      setType({});
    if (result_.typeCode != first_.typeCode) result_.lineage = 0;
    return copyOf(machine_, result_);
  }

  Machine& machine_;
  llvm::StringRef name_;
  TensorOperator kind_;
  const Operands& operands_;
  const View& first_;
  View result_;
};

}  // namespace

std::optional<View> applyComputation(Machine& machine, llvm::StringRef name, const Operands& operands) {
  if (operands.tensors.empty()) return {};
  Computation computation(machine, name, operands);
  const View& first = operands.tensors[0];
  const Rule rule = operatorNamed(name).rule;
  switch (rule) {
    case Rule::Elementwise:
      return computation.elementwise();
    case Rule::Extreme:
      return operands.tensors.size() == 2 ? computation.elementwise() : computation.reduce();
    case Rule::Reduce:
      return computation.reduce();
    case Rule::Join:
      return computation.join();
    case Rule::Combine:
      computation.keepCommonType();
      return computation.shaped({});
    case Rule::Pick:
      return computation.pick();
    case Rule::Choose:
      return computation.choose();
    case Rule::Repeat:
      return computation.repeat();
    case Rule::Product:
      return computation.multiply();
    case Rule::Convolution:
      return computation.convolve();
    case Rule::ColumnMajor:
      return computation.columnMajor();
    case Rule::MaskedFill: {
      const View& mask = operands.tensors[std::min<std::size_t>(1, operands.tensors.size() - 1)];
      return computation.shaped(first.shape && mask.shape ? broadcast(*first.shape, *mask.shape) : first.shape);
    }
    case Rule::SameShape:
      if (operands.dtype) computation.setType(operands.dtype);
      return computation.shaped(first.shape);
    case Rule::Flip:
      return computation.flip();
    case Rule::Resample:
      return computation.resample();
    case Rule::Accumulate:
      if (const int category = categoryOf(elementOf(first)); operands.dtype || category != 2)
        computation.setType(operands.dtype || category < 0 ? operands.dtype : kLong);
      return computation.shaped(first.shape);
    case Rule::Bincount:
      if (operands.tensors.size() != 1) return {};
      computation.setType(kLong);
      return computation.shaped(Shape{machine.solver.fresh(kNonNegative)});
    case Rule::Search:
      if (!operands.flags.empty() && operands.flags[0] != 0) return {};
      [[fallthrough]];
    case Rule::Positions:
    case Rule::Test:
      computation.setType(rule == Rule::Test ? kBool : kLong);
      return computation.shaped({});
    case Rule::Spread:
      if (operands.dtype || !isFloating(elementOf(first))) return {};
      [[fallthrough]];
    case Rule::SameType:
      return computation.shaped({});
    default:
      return {};
  }
}

}  // namespace tensor_tidy::libtorch
