// Operators that copy only when they must: to, contiguous, reshape and their kin.
#include "checker/libraries/torch/torch.h"

namespace tensor_tidy::libtorch {
namespace {

constexpr std::size_t kImageRank = 4;

class Converter {
 public:
  Converter(Machine& machine, llvm::StringRef name, const Operands& operands)
      : machine_(machine),
        solver_(machine.solver),
        name_(name),
        operands_(operands),
        source_(operands.tensors[0]),
        result_(source_) {}

  View to(const std::optional<Poly>& dtype, const std::optional<Poly>& device) {
    result_.typeCode = dtype.value_or(source_.typeCode);
    result_.device = device.value_or(source_.device);
    if (dtype && source_.borrow) machine_.emit(TypeWanted{source_.lineage, false});
    if (dtype) result_.lineage = 0;
    if (result_.typeCode == kBool) checkInvertedMask(machine_, source_);
    const bool movesMemory =
        solver_.differ(result_.typeCode, source_.typeCode) || solver_.differ(result_.device, source_.device);
    const Poly format = operands_.memoryFormat.value_or(kPreserve);
    // With nothing else to change, a format is compared with the one that the strides suggest.
    const std::optional<bool> suggested = suggestsChannelsLast(source_);
    const bool isAmbiguous = format != kPreserve && (!suggested || (format != kContiguous && format != kChannelsLast));
    const bool changesFormat = format != kPreserve && !isAmbiguous && (format == kChannelsLast) != *suggested;
    if (movesMemory || operands_.forcesCopy || changesFormat) return copy(format);
    if (isAmbiguous) {
      result_.stridesAreAssumed |= format == kContiguous ? !isContiguous(source_) : !isChannelsLast(source_);
      return either("the memory format changes");
    }
    if (!solver_.areEqual(result_.typeCode, source_.typeCode)) {
      // Asking for a fixed dtype says that the function's arguments may have another.
      const bool isAsked = result_.typeCode.isConstant() && machine_.places[source_.buffer].initial.fromArgument;
      return isAsked && !source_.borrow ? copyBecause("when the tensor has another dtype")
                                        : either("the dtype changes");
    }
    if (solver_.areEqual(result_.device, source_.device)) {
      if (device && !operands_.isDeviceLiteral && result_.device == kHost) return sameOnHost();
      return same("", dtype || !device ? "the tensor is already " + std::string(nameOf(elementOf(source_)))
                                       : "the tensor is already there");
    }
    if (source_.device != kHost) return result_.device == kHost ? either("the tensor is not on the CPU") : same("", "");
    if (machine_.deploysOn(kHost) == false) return copy(format);
    if (result_.sharing.certainty == Certainty::Certain) result_.sharing.certainty = Certainty::OnHost;
    return sameOnHost();
  }

  View contiguous() {
    const Poly format = operands_.memoryFormat.value_or(kContiguous);
    const bool fits = format == kContiguous ? isContiguous(source_) : isChannelsLast(source_);
    const bool isKnown =
        !source_.stridesAreAssumed && (format == kContiguous || (format == kChannelsLast && source_.shape));
    if (fits && isKnown) return same("", "the tensor is already contiguous");
    if (!fits && source_.shape && format.isConstant() && (isKnown || !source_.borrow)) return copy(format);
    arrange(format);
    return either("the tensor is not contiguous");
  }

  View reshape(std::optional<Shape> shape, bool mayCopy) {
    if (shape) infer(*shape);
    const bool isPacked = isContiguous(source_);
    const std::optional<Shape> strides = shape ? stridesForReshape(source_, *shape) : std::nullopt;
    if (!shape) {
      forgetShape(machine_, result_);
      result_.stridesAreAssumed = source_.stridesAreAssumed || !isPacked;
    } else {
      pack(result_, *shape);
      if (strides) result_.strides = *strides;
      result_.stridesAreAssumed = strides ? source_.stridesAreAssumed : !mayCopy;
      result_.layoutCause = source_.layoutCause;
    }
    if (shape && source_.shape && isPacked && !source_.stridesAreAssumed) noteRelabelling();
    if (mayCopy && shape && !strides) {
      View copy = copyOf(machine_, result_);
      copy.sharing.history = {
          {machine_.memory.location, "'" + name_.str() + "' copies, since the tensor is not contiguous"}};
      return copy;
    }
    if (mayCopy && (source_.stridesAreAssumed || (!isPacked && !shape))) {
      if (source_.borrow) result_.sharing.certainty = Certainty::Possible;
      // A copy would die with the result, and not with the tensor that the path made.
      if (!source_.borrow && !machine_.places[source_.buffer].predatesPaths()) noteGuess(machine_);
    }
    return aliasOf(machine_, result_);
  }

  View flatten() {
    if (!source_.shape) {
      const bool isWhole = operands_.integer(0).value_or(0) == 0 && operands_.integer(1).value_or(-1) == -1;
      return reshape(isWhole ? std::optional(Shape{-1}) : std::nullopt, true);
    }
    const Shape& shape = *source_.shape;
    if (shape.empty()) return reshape(Shape{1}, true);
    const std::optional<std::size_t> first = dimensionOf(operands_.integer(0).value_or(0), shape.size());
    const std::optional<std::size_t> last = dimensionOf(operands_.integer(1).value_or(-1), shape.size());
    if (!first || !last || *first > *last) return reshape(std::nullopt, true);
    Shape flat = llvm::ArrayRef(shape).take_front(*first).vec();
    flat.push_back(productOf(llvm::ArrayRef(shape).slice(*first, *last - *first + 1)));
    llvm::append_range(flat, llvm::drop_begin(shape, *last + 1));
    return reshape(flat, true);
  }

  View unflatten() {
    const std::optional<std::size_t> dim =
        source_.shape ? dimensionOf(operands_.integer(0), source_.shape->size()) : std::nullopt;
    if (!dim || operands_.lists.empty() || !operands_.lists[0]) return reshape(std::nullopt, false);
    Shape shape = llvm::ArrayRef(*source_.shape).take_front(*dim).vec();
    llvm::append_range(shape, *operands_.lists[0]);
    llvm::append_range(shape, llvm::drop_begin(*source_.shape, *dim + 1));
    return reshape(shape, false);
  }

  /// It is contiguous() and then a view.
  View ravel() {
    const Operands packed{.tensors = {contiguous()}};
    return Converter(machine_, name_, packed).reshape(Shape{-1}, /*mayCopy=*/false);
  }

  /// The same bytes as another dtype. The last dimension takes up the change of size.
  View reinterpret(const Poly& dtype) {
    result_.typeCode = dtype;
    result_.lineage = 0;
    result_.truth = Truth::Unknown;
    result_.storedAs.reset();
    const std::int64_t before = tensor_tidy::sizeOf(elementOf(source_));
    const std::int64_t after = tensor_tidy::sizeOf(elementOf(result_));
    if (before == after && before > 0) return aliasOf(machine_, result_);
    const bool isPacked = !source_.stridesAreAssumed && isContiguous(source_);
    std::optional<Shape> shape = isPacked && before > 0 && after > 0 ? source_.shape : std::nullopt;
    const std::optional<Poly> last =
        shape && !shape->empty() ? (shape->back() * before).dividedBy(after) : std::nullopt;
    forgetShape(machine_, result_);
    result_.stridesAreAssumed = !isPacked;
    if (last) {
      shape->back() = *last;
      pack(result_, *shape);
    }
    return aliasOf(machine_, result_);
  }

  View pin() {
    const bool mayBePinned = machine_.places[source_.buffer].predatesPaths() || mayBeMapped(machine_, source_.buffer);
    const View pinned = mayBePinned ? either("the memory is not pinned") : copy(kPreserve);
    markMapped(machine_, pinned.buffer);
    return pinned;
  }

  View dropNothing() { return same("", "it does nothing outside training"); }

  View copy(const Poly& format) {
    machine_.emit(Use{source_});
    arrange(format);
    return copyOf(machine_, result_);
  }

 private:
  void arrange(const Poly& format) {
    if (format == kContiguous) {
      if (result_.shape) pack(result_, *result_.shape);
      result_.stridesAreAssumed = false;
    } else if (format == kChannelsLast && revealRank(machine_, result_, kImageRank)) {
      makeChannelsLast(result_, {machine_.memory.location, "the tensor is made channels-last here"});
    } else {
      keepStrides(result_);
      result_.stridesAreAssumed |= format != kPreserve;
    }
  }

  /// A reshape that only lists the same sizes in another order is often meant to be a permute.
  void noteRelabelling() {
    const Shape before = withoutOnes(*source_.shape);
    const Shape after = withoutOnes(*result_.shape);
    if (before == after) return;
    if (source_.storedAs && source_.relabelledAt == 0) {
      machine_.emit(Relabel{*source_.storedAs, result_});
      return;
    }
    result_.storedAs.reset();
    result_.relabelledAt = 0;
    if (before.size() == 3 && std::ranges::is_permutation(before, after) && source_.relabelledAt == 0) {
      result_.storedAs = before;
      result_.relabelledAt = machine_.memory.location;
    }
  }

  /// Works out the size that is written as -1.
  void infer(Shape& shape) {
    const auto open = llvm::find(shape, Poly(-1));
    if (open == shape.end()) return;
    *open = 1;
    *open = solver_.apply(Operator::Divide, machine_.countOf(source_), productOf(shape));
  }

  /// The operator returns the very same tensor.
  View same(llvm::StringRef when, const std::string& reason) {
    if (source_.borrow && (!when.empty() || !reason.empty())) {
      const std::string what = "'" + name_.str() + "' makes no copy";
      result_.sharing.history.push_back(
          {machine_.memory.location, when.empty() ? what + ": " + reason : what + " " + when.str()});
    }
    return result_;
  }

  View sameOnHost() {
    result_.sharing.needsHost |= source_.borrow.has_value();
    return same("when the device is the CPU", "");
  }

  /// A copy keeps the order of dimensions unless it is given a format, but never any gaps.
  void doubtStrides() {
    const bool isSameEitherWay = isContiguous(result_) || (operands_.memoryFormat.value_or(kPreserve) == kPreserve &&
                                                           elementsSpanned(result_) == productOf(*result_.shape));
    result_.stridesAreAssumed |= !isSameEitherWay;
  }

  View copyBecause(const std::string& condition) {
    doubtStrides();
    View copy = copyOf(machine_, result_);
    copy.sharing.history = {{machine_.memory.location, "'" + name_.str() + "' makes a copy " + condition}};
    return copy;
  }

  /// It is not known whether the operator copies. Take the case that can go wrong, and say that it is only possible.
  View either(const std::string& condition) {
    doubtStrides();
    View view = source_.borrow ? same("unless " + condition, "") : copyBecause("when " + condition);
    view.sharing.certainty = Certainty::Possible;
    const bool isTraced =
        !source_.borrow && (source_.sharing.certainty == Certainty::Certain || !source_.sharing.originals.empty());
    view.sharing.originals = isTraced ? source_.sharing.originals : std::vector<PlaceId>();
    if (isTraced) view.sharing.originals.push_back(source_.buffer);
    return view;
  }

  Machine& machine_;
  Solver& solver_;
  llvm::StringRef name_;
  const Operands& operands_;
  const View& source_;
  View result_;
};

}  // namespace

std::optional<View> applyConversion(Machine& machine, llvm::StringRef name, const Operands& operands) {
  if (operands.tensors.empty()) return {};
  Converter converter(machine, name, operands);
  const View* other = operands.tensors.size() > 1 ? &operands.tensors[1] : nullptr;
  const Rule rule = operatorNamed(name).rule;
  switch (rule) {
    case Rule::To:
      if (other) return converter.to(other->typeCode, other->device);
      return converter.to(operands.hasOtherArguments ? machine.solver.fresh(kNonNegative) : operands.dtype,
                          operands.device);
    case Rule::Cast:
      return converter.to(dtypeNamed(name.rsplit('_').second), {});
    case Rule::ToHost:
      return converter.to({}, kHost);
    case Rule::ToGpu:
      return converter.to({}, kAccelerator);
    case Rule::Contiguous:
      return converter.contiguous();
    case Rule::Clone:
      return converter.copy(operands.memoryFormat.value_or(kPreserve));
    case Rule::Flatten:
      return converter.flatten();
    case Rule::Ravel:
      return converter.ravel();
    case Rule::Unflatten:
      return converter.unflatten();
    case Rule::Pin:
      return converter.pin();
    case Rule::Dropout:
      return operands.flags == Shape{0} ? std::optional(converter.dropNothing()) : std::nullopt;
    case Rule::View:
    case Rule::Reshape:
      if (operands.dtype) return converter.reinterpret(*operands.dtype);
      return converter.reshape(other ? other->shape : operands.list(), rule == Rule::Reshape);
    default:
      return {};
  }
}

}  // namespace tensor_tidy::libtorch
