#include "checker/libraries/opencv/mat.h"

namespace tensor_tidy::opencv {
namespace {

constexpr Range kChannels{1, 512};
/// OpenCV 4 has the first eight.
constexpr auto kElementByDepth = std::to_array(
    {Element::UInt8, Element::Int8, Element::UInt16, Element::Int16, Element::Int32, Element::Float32, Element::Float64,
     Element::Float16, Element::BFloat16, Element::Bool, Element::UInt64, Element::Int64, Element::UInt32});

Element elementByDepth(std::int64_t depth) {
  return depth >= 0 && depth < std::ssize(kElementByDepth) ? kElementByDepth[static_cast<std::size_t>(depth)]
                                                           : Element::Unknown;
}

Range depths(const Machine& machine) { return {0, channelStep(machine) - 1}; }

constexpr Family kMat{"Mat", elementByDepth, false};

bool isEmpty(const View& mat) { return mat.shape && productOf(*mat.shape) == 0; }

/// `pairs` are what must be equal, before and now, for the old memory to be kept.
void reuseOrReplace(Machine& machine, PlaceId place, const View& old, View mat,
                    llvm::ArrayRef<std::pair<Poly, Poly>> pairs, bool isInPlace) {
  Memory& memory = machine.memory;
  const bool isSame =
      llvm::all_of(pairs, [&](const auto& pair) { return machine.solver.areEqual(pair.first, pair.second); });
  const bool differs = isEmpty(old) || llvm::any_of(pairs, [&](const auto& pair) {
                         return machine.solver.differ(pair.first, pair.second);
                       });
  // A header over other memory is given as an output in order to fill that memory.
  const bool isMeantToStay = !isInPlace && (old.borrow || !old.isWholeBuffer);
  if (isSame || (!differs && isMeantToStay)) {
    if (!isSame) noteGuess(machine);
    ++memory.edit(old.buffer).writes.all;
    if (old.isWholeBuffer) memory.edit(old.buffer).order.isFilledByHand = false;
    return;
  }
  machine.allocate(mat);
  if (differs && !isInPlace && old.borrow && !isEmpty(old)) machine.emit(Misfit{old, machine.solver.resolve(mat)});
  // An operation in place asks for a change. Any other output may have fitted, and then is still shared.
  if (!differs && !isInPlace) {
    // An untouched element of a container that the path made is a default Mat.
    const bool isUntouched = memory[place].storage < Storage::Constant && memory.isUntouched(place);
    const bool isShared = memory.edit(old.buffer).owners.mayBeShared() && !isUntouched;
    ++memory.edit(old.buffer).writes.all;
    memory.escape(old.keeper);
    if (isShared) memory.escape(mat.keeper);
  }
  machine.state.presumesInputs |= !differs && isInPlace && memory[old.buffer].initial.fromCaller;
  memory.store(place, mat);
}

}  // namespace

std::int64_t channelStep(const Machine& machine) {
  constexpr std::int64_t kBeforeTraits = 8;
  const std::optional<std::int64_t> twoInts = machine.program.constant(kTypeOfTwoInts);
  return twoInts ? *twoInts - kDepth32S : kBeforeTraits;
}

View emptyMat(Machine& machine) {
  View mat = headerFor({0, 0, 1, machine.solver.fresh(depths(machine))});
  mat.buffer = machine.memory.blockBehind(machine.memory.unknown(), nullptr);
  return mat;
}

bool setElementType(const Machine& machine, Format& format, const Type& element) {
  const auto* depth = llvm::find(kElementByDepth, element.element);
  if (depth == kElementByDepth.end() || depth - kElementByDepth.begin() >= channelStep(machine)) return false;
  format.depth = depth - kElementByDepth.begin();
  format.channels = element.size / sizeOf(*depth);
  return true;
}

void setTypeOfElements(const Machine& machine, Format& format, const Type* type) {
  const Type* typed = type ? type->as("cv::Mat_") : nullptr;
  if (typed && !typed->arguments.empty()) setElementType(machine, format, *typed->arguments[0]);
}

bool isMat(const Type& type) {
  return type.as("cv::Mat") || type.name == "cv::MatExpr" || type.name == "cv::MatCommaInitializer_";
}

View headerFor(const Format& format) {
  View mat;
  mat.family = &kMat;
  mat.typeCode = format.depth;
  mat.isImage = true;
  mat.isFromFile = format.isFromFile;
  pack(mat, {format.rows, format.cols, format.channels});
  return mat;
}

View matAt(Machine& machine, PlaceId place, const Type* type) {
  const Value value = machine.memory.peek(place);
  if (const View* view = viewIn(value)) return machine.solver.resolve(*view);
  const auto* known = std::get_if<Unknown>(&value);
  const Unknown identity = known ? *known : machine.memory.unknown();
  const auto symbol = [&](char part, Range range) { return machine.symbols.get(identity.part(part), range); };
  Format format{symbol('r', kNonNegative), symbol('c', kNonNegative), symbol('n', kChannels),
                symbol('D', depths(machine))};
  for (const Poly& size : {format.rows, format.cols, format.channels}) machine.symbols.markDimension(size);
  setTypeOfElements(machine, format, type ? type : machine.places[place].type);
  if (!identity.fromArgument) machine.symbols.markTested(format.rows * format.cols);
  View mat = headerFor(format);
  mat.buffer = mat.keeper = machine.memory.blockBehind(identity, nullptr);
  mat.stridesAreAssumed = mat.isWholeBuffer = true;
  mat.shapeKey = identity;
  return machine.solver.resolve(mat);
}

Format formatOf(Machine& machine, const View& mat) {
  if (mat.isImage && mat.shape)
    return {(*mat.shape)[0], (*mat.shape)[1], (*mat.shape)[2], mat.typeCode, mat.isFromFile};
  Format format = unknownFormat(machine);
  format.depth = mat.typeCode;
  return format;
}

Format unknownFormat(Machine& machine) {
  Solver& solver = machine.solver;
  Format format{solver.fresh(kNonNegative), solver.fresh(kNonNegative), solver.fresh(kChannels),
                solver.fresh(depths(machine))};
  machine.symbols.markTested(format.rows * format.cols * format.channels);
  return format;
}

void setType(Machine& machine, Format& format, const Poly& type) {
  if (const auto fields = machine.solver.unpack(type, channelStep(machine))) {
    format.depth = fields->first;
    format.channels = fields->second + 1;
  } else {
    format.depth = machine.solver.opaque(keyOf("depth"), type, 0, depths(machine));
    format.channels = machine.solver.opaque(keyOf("channels"), type, 0, kChannels);
  }
}

void setSize(Memory& memory, Format& format, PlaceId size) {
  format.rows = memory.number(memory.field(size, "height"));
  format.cols = memory.number(memory.field(size, "width"));
  format.isFromFile = false;
}

View newMat(Machine& machine, const Format& format) {
  View mat = headerFor(format);
  machine.allocate(mat);
  return mat;
}

void createMat(Machine& machine, PlaceId place, Format format, bool isInPlace) {
  Memory& memory = machine.memory;
  setTypeOfElements(machine, format, memory[place].type);
  const View old = matAt(machine, place);
  const Format had = formatOf(machine, old);
  const std::array<std::pair<Poly, Poly>, 4> pairs{
      {{had.rows, format.rows}, {had.cols, format.cols}, {had.channels, format.channels}, {had.depth, format.depth}}};
  // A Mat that is filled again at the same size is taken to get images of one type.
  if (!isInPlace && !old.stridesAreAssumed && had.rows == format.rows && had.cols == format.cols) {
    for (const auto& [before, now] : llvm::drop_begin(pairs, 2)) {
      if (!before.symbol() || !now.symbol() || machine.solver.truthOf(before - now)) continue;
      machine.solver.assume(before - now, false);
      noteGuess(machine);
    }
  }
  reuseOrReplace(machine, place, old, headerFor(format), pairs, isInPlace);
}

void createArray(Machine& machine, PlaceId place, View header) {
  const View old = matAt(machine, place);
  std::vector<std::pair<Poly, Poly>> pairs{{old.typeCode, header.typeCode}};
  if (old.shape && !old.isImage && old.shape->size() == header.shape->size()) {
    for (const auto [before, now] : llvm::zip(*old.shape, *header.shape)) pairs.emplace_back(before, now);
  } else {
    // A Mat from elsewhere is taken for an image, but may have any number of dimensions.
    pairs.emplace_back(0, old.shape && !old.stridesAreAssumed ? 1 : machine.solver.fresh(kBoolean));
  }
  reuseOrReplace(machine, place, old, std::move(header), pairs, false);
}

bool holdsMat(Call& call, PlaceId place) {
  return place != PlaceId::None &&
         (viewIn(call.memory.peek(place)) || (call.memory[place].type && isMat(*call.memory[place].type)));
}

PlaceId arrayArgument(Call& call, std::size_t index) {
  if (!call.type(index).as("cv::_InputArray")) return call.place(index);
  const Value held = call.memory.peek(call.place(index));
  return std::holds_alternative<Pointer>(held) ? std::get<Pointer>(held).place : PlaceId::None;
}

}  // namespace tensor_tidy::opencv
