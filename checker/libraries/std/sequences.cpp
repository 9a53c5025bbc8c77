// vector, deque, list, queue, stack and string.
#include "checker/libraries/std/standard.h"

namespace tensor_tidy::standard {
namespace {

constexpr std::int64_t kMaxElementsCopied = 16;
constexpr llvm::StringLiteral kPosition = "$position";

/// The elements that arguments such as (count, value), (first, last) or a braced list describe.
struct Contents {
  Poly count = 0;
  std::optional<Pointer> first = {};
  const Type* type = nullptr;
  std::optional<std::size_t> repeated = {};  ///< The position of the argument that each element copies.
};

std::optional<Contents> contentsOf(Call& call, std::size_t start) {
  std::size_t count = call.size() - start;
  const Type* allocator =
      call.isConstructor() && call.isIn("std::vector") ? call.function.owner->arguments.back() : nullptr;
  if (count > 0 && (call.type(call.size() - 1).name == "std::allocator" || &call.type(call.size() - 1) == allocator))
    --count;
  if (count == 0) return Contents{};
  const Type& first = call.type(start);
  if (first.kind == Type::Kind::Integer) {
    return Contents{.count = call.number(start), .repeated = count == 2 ? std::optional(start + 1) : std::nullopt};
  }
  if (count == 1 && first.isObject()) {
    const std::optional<Span> elements = call.machine.elementsOf(call.place(start), &first);
    return elements ? std::optional(Contents{elements->size, elements->data, first.target}) : std::nullopt;
  }
  if (count != 2 || !isIterator(first) || !isIterator(call.type(start + 1))) return {};
  const Pointer begin = call.pointer(start);
  const Value distance = call.machine.applyToPointer(Operator::Subtract, call.pointer(start + 1), first.target, begin);
  return Contents{call.memory.number(distance), begin, first.target};
}

void copyContents(Call& call, const Pointer& to, const Type* element, const Contents& contents) {
  Memory& memory = call.memory;
  if (contents.first) {
    const Poly bytes = contents.count * contents.type->stride();
    if (contents.first->source) {
      call.machine.emit(Use{*contents.first});
      call.machine.emit(Access{*contents.first, contents.type, bytes});
    }
    call.machine.noteContents(to, *contents.first, bytes);
    if (contents.first->source) return;
  }
  if (!contents.first && !contents.repeated) return;
  const std::optional<std::int64_t> known = call.solver.constant(contents.count);
  const std::int64_t count = known.value_or(contents.first ? 2 : 0);
  // The elements that are not copied one by one are shared all the same.
  if (element->element == Element::Object && known.value_or(INT64_MAX) > kMaxElementsCopied)
    call.machine.expose(contents.first ? contents.first->place : call.place(*contents.repeated), false, true);
  const bool isSameKind =
      !contents.first || contents.type == element || (!contents.type->isObject() && !element->isObject());
  if (!isSameKind || (count > kMaxElementsCopied && element->element != Element::Object)) return;
  for (std::int64_t index = 0; index < std::min(count, kMaxElementsCopied); ++index) {
    const PlaceId target = memory.objectAt(to.plus(index * element->stride()), element);
    if (contents.repeated) {
      call.runner.construct(target, *element, call.arguments[*contents.repeated]);
    } else if (const PlaceId source =
                   memory.objectAt(contents.first->plus(index * contents.type->stride()), contents.type);
               memory.find(source) || contents.count.isConstant()) {
      memory.copy(target, source, element);
    }
  }
}

void create(Call& call, PlaceId container, const Type* element, const Contents& contents) {
  const PlaceId buffer = call.memory.createBlock(element, Allocator::Container, {});
  copyContents(call, {buffer}, element, contents);
  call.memory.storeSequence(container, {buffer, contents.count, contents.count});
}

/// An allocator of the user's may hand out memory that is pinned, or never take any back.
bool hasOwnAllocator(const Type& type) {
  const Type* vector = type.as("std::vector");
  return vector &&
         !llvm::is_contained(Names{"std::allocator", "Eigen::aligned_allocator"}, vector->arguments.back()->name);
}

class SequenceModel {
 public:
  SequenceModel(Call& call, PlaceId container, const Type& type)
      : call_(call),
        memory_(call.memory),
        container_(container),
        element_(type.target),
        small_(type.as("c10::SmallVector")),
        relocates_(type.as("std::vector") || type.as("std::basic_string") || small_),
        hasOwnAllocator_(hasOwnAllocator(type)),
        sequence_(sequenceAt(call.machine, container, type)) {}

  bool returnCapacity() {
    // A library may allocate more than it was asked for.
    if (sequence_.capacity) noteGuess(call_.machine);
    return call_.returns(sequence_.capacity.value_or(call_.solver.fresh(kNonNegative)));
  }

  bool pushBack() {
    const PlaceId last = append(call_.arguments);
    return call_.function.result->kind == Type::Kind::Void || call_.returnsObject(last);
  }

  bool resizeAsGiven() {
    if (call_.size() == 2 && call_.type(1).isObject()) call_.machine.expose(call_.place(1), false, true);
    return resize(call_.number(0));
  }

  bool clear() { return resize(0); }
  bool popBack() { return resize(sequence_.size - 1, /*endsLast=*/true); }
  bool popFront() { return erase(0); }

  bool eraseOne() {
    const std::optional<Poly> position = offsetOf(0);
    return position && position->isConstant() && erase(position->constantTerm());
  }

  bool eraseRange() {
    const std::optional<Poly> first = offsetOf(0);
    const std::optional<Poly> last = offsetOf(1);
    const std::optional<Poly> start = first ? first->dividedBy(element_->stride()) : std::nullopt;
    if (!start || !last) return false;
    if (call_.solver.areEqual(*last, at(sequence_.size).offset)) return resize(*start);
    const std::int64_t count = (*last - *first).constant().value_or(INT64_MAX) / element_->stride();
    if (!first->isConstant() || count > kMaxElementsCopied) return false;
    for (std::int64_t erased = 0; erased < count; ++erased) erase(first->constantTerm());
    return true;
  }

  /// The iterators of a list or a deque are not followed, but one that has not moved knows where it is.
  bool markPosition() {
    if (call_.result == PlaceId::None || call_.function.result->role != Type::Role::Plain) return false;
    memory_.store(memory_.field(call_.result, kPosition), at(call_.is({"end", "cend"}) ? sequence_.size : 0));
    return true;
  }

  bool shrink() {
    if (relocates_ && !small_ && sequence_.capacity && call_.solver.exceeds(*sequence_.capacity, sequence_.size)) {
      relocate(sequence_.size);
    } else if (!sequence_.capacity || !call_.solver.areEqual(*sequence_.capacity, sequence_.size)) {
      memory_.mayMove(sequence_.buffer);
    }
    return true;
  }

  bool swap() {
    const PlaceId other = call_.place(0);
    memory_.overwrite(container_, memory_.sequence(other, &call_.type(0)));
    memory_.overwrite(other, sequence_);
    return true;
  }

  PlaceId append(llvm::ArrayRef<Argument> arguments) {
    // The argument may be one of the elements, so it is read before they move.
    const PlaceId value = memory_.create({.storage = Storage::Temporary, .type = element_});
    call_.runner.construct(value, *element_, arguments);
    makeRoom(sequence_.size + 1);
    const PlaceId last = memory_.objectAt(at(sequence_.size), element_);
    memory_.move(last, value, element_);
    memory_.forget(value);
    memory_.destroy(value, Death::Cause::TemporaryEnd);
    ++memory_.edit(sequence_.buffer).writes.all;
    setSize(sequence_.size + 1);
    if (element_->isObject()) call_.machine.keep(last);
    return last;
  }

  void extend(const Contents& contents) {
    copyContents(call_, at(sequence_.size), element_, contents);
    grow(contents.count);
  }

  bool reserve() {
    const Poly wanted = call_.number(0);
    const bool wasEmpty = sequence_.capacity == 0;
    makeRoom(wanted);
    // Room that is only known to be at least this much must not look full.
    if (wasEmpty && !sequence_.capacity) relocate(wanted);
    memory_.edit(sequence_.buffer).extent.isReserved = true;
    commit();
    return true;
  }

  bool prepend() {
    shift(0, 1);
    const PlaceId first = memory_.objectAt(at(0), element_);
    call_.runner.construct(first, *element_, call_.arguments);
    if (element_->isObject()) call_.machine.keep(first);
    return call_.function.result->kind == Type::Kind::Void || call_.returnsObject(first);
  }

  bool assign() {
    if (call_.function.transfer == Function::Transfer::Move || call_.isConstructor()) return false;
    const std::optional<Contents> contents = contentsOf(call_, 0);
    if (!contents) return false;
    if (contents->first && contents->first->place == sequence_.buffer) return false;
    // Elements are assigned in place, and may keep their own memory.
    memory_.forget(sequence_.buffer);
    makeRoom(contents->count);
    copyContents(call_, at(0), element_, *contents);
    ++memory_.edit(sequence_.buffer).writes.all;
    setSize(contents->count);
    return call_.returnsSelf();
  }

  bool insert() {
    if (!isIterator(call_.type(0))) return false;
    const bool isOneValue = call_.size() == 2 && call_.type(1).role != Type::Role::Span;
    std::optional<Contents> contents = isOneValue ? Contents{.count = 1, .repeated = 1} : contentsOf(call_, 1);
    if (!contents) contents = Contents{call_.solver.fresh(kNonNegative)};
    const bool isAtEnd = call_.solver.areEqual(call_.pointer(0).offset, at(sequence_.size).offset);
    if (!isAtEnd) memory_.forget(sequence_.buffer);
    copyContents(call_, at(isAtEnd ? sequence_.size : call_.solver.fresh(kNonNegative)), element_, *contents);
    grow(contents->count);
    return true;
  }

 private:
  /// How many bytes into this container an iterator is.
  std::optional<Poly> offsetOf(std::size_t argument) {
    const Value held = isIterator(call_.type(argument)) ? call_.pointer(argument)
                                                        : memory_.peek(memory_.field(call_.place(argument), kPosition));
    const auto* position = std::get_if<Pointer>(&held);
    if (!position || position->place != sequence_.buffer) return {};
    return call_.solver.resolve(position->offset);
  }

  Pointer at(const Poly& index) const { return {sequence_.buffer, index * element_->stride()}; }
  void commit() { memory_.storeSequence(container_, sequence_); }

  void relocate(const Poly& capacity) {
    const PlaceId old = sequence_.buffer;
    sequence_.buffer = memory_.createBlock(element_, Allocator::Container, {});
    sequence_.capacity = capacity;
    const bool copies = element_->isCopiedWhenRelocated;
    copies ? memory_.copy(sequence_.buffer, old) : memory_.move(sequence_.buffer, old);
    memory_.edit(sequence_.buffer).order.copiedFrom = Shared<Source>(memory_.edit(old).order.copiedFrom);
    if (!copies) memory_.forget(old);
    hasOwnAllocator_ ? memory_.abandon(old) : memory_.destroy(old, Death::Cause::Reallocated);
    commit();
  }

  /// A container that the path has seen from its start moves when it outgrows what it was given or reserved.
  void makeRoom(const Poly& size) {
    if (!relocates_) return;
    if (!sequence_.capacity) {
      if (call_.solver.rangeOf(sequence_.size - size).low < 0) memory_.mayMove(sequence_.buffer);
      return;
    }
    // A SmallVector has room for N from the start, and for 2N + 1 once it has grown.
    const std::int64_t inPlace = small_ && !small_->numberArguments.empty() ? small_->numberArguments[0] : 0;
    if (small_ && !call_.solver.exceeds(size, *sequence_.capacity * 2 + 2 * inPlace + 1)) {
      if (call_.solver.provesAtMost(size, inPlace) || call_.solver.provesAtMost(size, *sequence_.capacity)) return;
      sequence_.capacity.reset();
      memory_.mayMove(sequence_.buffer);
    } else if (call_.solver.exceeds(size, *sequence_.capacity)) {
      // Every standard library leaves room for at least half as many again.
      const std::int64_t least =
          call_.is({"reserve", "assign", "operator="}) ? 0 : sequence_.size.constant().value_or(0) * 3 / 2;
      relocate(size.constant().value_or(least) < least ? least : size);
    } else if (call_.solver.rangeOf(*sequence_.capacity - size).low < 0) {
      sequence_.capacity.reset();
      memory_.mayMove(sequence_.buffer);
    }
  }

  void setSize(const Poly& size) {
    sequence_.size = size;
    if (!relocates_) sequence_.capacity.reset();
    commit();
  }

  bool resize(const Poly& size, bool endsLast = false) {
    if (size == 0) memory_.clear(sequence_.buffer, Death::Cause::Replaced);
    for (const PlaceId element : memory_.partsOf(sequence_.buffer)) {
      const Range spare = call_.solver.rangeOf(size * element_->stride() - memory_[element].offset.value_or(0));
      if (spare.high <= 0) memory_.reset(element, Death::Cause::Replaced);
      if (spare.low <= 0 && endsLast) memory_.forget(element);
    }
    if (size == 0) memory_.forget(sequence_.buffer);
    makeRoom(size);
    setSize(size);
    return true;
  }

  /// Moves the elements from that byte offset on by one position.
  void shift(std::int64_t start, std::int64_t direction) {
    const PlaceId old = sequence_.buffer;
    if (element_->element == Element::Object) {
      sequence_.buffer = memory_.createBlock(element_, Allocator::Container, {});
      for (const PlaceId element : memory_.partsOf(old)) {
        const std::optional<std::int64_t> offset = memory_[element].offset.value_or(0).constant();
        if (!offset || (direction < 0 && *offset == start - element_->stride())) continue;
        const Pointer target{sequence_.buffer, *offset + (*offset >= start ? direction * element_->stride() : 0)};
        memory_.move(memory_.objectAt(target, element_), element, element_);
      }
      // References to the elements stay valid.
      memory_.escape(old);
    }
    memory_.forget(old);
    setSize(sequence_.size + direction);
  }

  bool erase(std::int64_t gap) {
    memory_.reset(memory_.objectAt({sequence_.buffer, gap}, element_), Death::Cause::Replaced);
    shift(gap + element_->stride(), -1);
    return true;
  }

  void grow(const Poly& count) {
    makeRoom(sequence_.size + count);
    ++memory_.edit(sequence_.buffer).writes.all;
    setSize(sequence_.size + count);
  }

  Call& call_;
  Memory& memory_;
  PlaceId container_;
  const Type* element_;
  const Type* small_;
  bool relocates_;
  bool hasOwnAllocator_;
  Sequence sequence_;
};

template <bool (SequenceModel::*Operation)()>
bool change(Call& call) {
  // A row that names the class also matches where its elements do not compile.
  const Type* type = receiverOf(call);
  return type && type->target && (SequenceModel(call, call.self, *type).*Operation)();
}

bool constructSequence(Call& call, const Type& type) {
  const std::optional<Contents> contents = contentsOf(call, 0);
  if (contents) create(call, call.self, type.target, *contents);
  return contents.has_value();
}

bool copyPosition(Call& call) {
  call.memory.copy(call.memory.field(call.self, kPosition), call.memory.field(call.place(0), kPosition));
  return true;
}

}  // namespace

Sequence sequenceAt(Machine& machine, PlaceId container, const Type& type) {
  Sequence sequence = machine.memory.sequence(container, &type);
  if (hasOwnAllocator(type)) {
    machine.memory.escape(sequence.buffer);
    markMapped(machine, sequence.buffer);
  }
  return sequence;
}

void fillSequence(Call& call, PlaceId container, const Type* element, const Span& elements, const Type* sourceElement) {
  create(call, container, element, {elements.size, elements.data, sourceElement});
}

void append(Call& call, PlaceId container, const Type& type, const Argument& value) {
  SequenceModel(call, container, type).append(value);
}

void appendAll(Call& call, PlaceId container, const Type& type, const Span& elements, const Type* sourceElement) {
  SequenceModel(call, container, type).extend({elements.size, elements.data, sourceElement});
}

Rows sequenceRows() {
  using Model = SequenceModel;
  constexpr llvm::StringLiteral kAny = "<sequence>";
  return {
      {kAny, "(constructor)", "...", onClass<constructSequence>},
      {kAny, "capacity", "", change<&Model::returnCapacity>},
      {kAny, "push_back emplace_back push", "...", change<&Model::pushBack>},
      {"std::queue std::stack", "emplace", "...", change<&Model::pushBack>},
      {kAny, "push_front emplace_front", "...", change<&Model::prepend>},
      {kAny, "reserve", "integer", change<&Model::reserve>},
      {kAny, "resize", "integer, ...", change<&Model::resizeAsGiven>},
      {kAny, "clear", "", change<&Model::clear>},
      {kAny, "pop_back", "", change<&Model::popBack>},
      {"std::stack", "pop", "", change<&Model::popBack>},
      {kAny, "pop_front", "", change<&Model::popFront>},
      {"std::queue", "pop", "", change<&Model::popFront>},
      {kAny, "erase", "any", change<&Model::eraseOne>},
      {kAny, "erase", "any, any", change<&Model::eraseRange>},
      {kAny, "assign operator= (transfer)", "any, ...", change<&Model::assign>},
      {kAny, "insert", "iterator, any, ...", change<&Model::insert>},
      {kAny, "emplace", "iterator, any", change<&Model::insert>},
      {kAny, "shrink_to_fit", "", change<&Model::shrink>},
      {kAny, "swap", "object", change<&Model::swap>},
      {"std::list std::deque", "begin cbegin end cend", "", change<&Model::markPosition>},
      {"std::_List_const_iterator std::_Deque_iterator std::__list_const_iterator", "(constructor)", "object",
       copyPosition},
  };
}

}  // namespace tensor_tidy::standard
