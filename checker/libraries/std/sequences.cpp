// vector, deque, list, queue, stack and string.
#include "checker/libraries/std/standard.h"

namespace tensor_tidy::standard {
namespace {

constexpr std::int64_t kMaxElementsCopied = 16;

/// The elements that arguments such as (count, value), (first, last) or a braced list describe.
struct Contents {
  Poly count = 0;
  std::optional<Pointer> first = {};
  const Type* type = nullptr;
  std::optional<std::size_t> repeated = {};  ///< The position of the argument that each element copies.
};

std::optional<Contents> contentsOf(Call& call, std::size_t start) {
  std::size_t count = call.size() - start;
  if (count > 0 && call.type(call.size() - 1).name == "std::allocator") --count;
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

class SequenceModel {
 public:
  SequenceModel(Call& call, PlaceId container, const Type& type)
      : call_(call),
        memory_(call.memory),
        container_(container),
        element_(type.target),
        relocates_(type.as("std::vector") || type.as("std::basic_string")),
        sequence_(call.memory.sequence(container, &type)) {}

  bool run() {
    if (modelElementAccess(call_, {{sequence_.buffer}, sequence_.size}, element_)) return true;
    if (call_.function.kind == Function::Kind::Conversion && call_.function.result->role == Type::Role::Span)
      return call_.returns(Span{{sequence_.buffer}, sequence_.size});
    if (call_.is("capacity")) return call_.returns(sequence_.capacity.value_or(call_.solver.fresh(kNonNegative)));
    if (call_.is({"push_back", "emplace_back", "push"}) ||
        (call_.is("emplace") && call_.isIn({"std::queue", "std::stack"}))) {
      const PlaceId last = append(call_.arguments);
      return call_.function.result->kind == Type::Kind::Void || call_.returnsObject(last);
    }
    if (call_.is({"push_front", "emplace_front"})) return prepend();
    if (call_.is("reserve")) return reserve();
    if (call_.is("resize") && call_.size() == 2 && call_.type(1).isObject())
      call_.machine.expose(call_.place(1), false, true);
    if (call_.is("resize")) return resize(call_.number(0));
    if (call_.is("clear")) return resize(0);
    if (popsBack()) return resize(sequence_.size - 1);
    if (call_.is({"pop_front", "pop"})) return erase(0);
    if (call_.is("erase") && call_.size() == 1 && isIterator(call_.type(0)) &&
        call_.pointer(0).place == sequence_.buffer) {
      const std::optional<std::int64_t> offset = call_.solver.constant(call_.pointer(0).offset);
      return offset && erase(*offset);
    }
    if (call_.is({"assign", "operator="})) return call_.function.transfer != Function::Transfer::Move && assign();
    if (call_.is({"insert", "emplace"})) return insert();
    if (call_.is("shrink_to_fit")) {
      if (relocates_ && sequence_.capacity && call_.solver.exceeds(*sequence_.capacity, sequence_.size))
        relocate(sequence_.size);
      return true;
    }
    if (call_.is("swap")) {
      const PlaceId other = call_.place(0);
      memory_.overwrite(container_, memory_.sequence(other, &call_.type(0)));
      memory_.overwrite(other, sequence_);
      return true;
    }
    return false;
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

 private:
  bool popsBack() const { return call_.is("pop_back") || (call_.is("pop") && call_.isIn("std::stack")); }
  Pointer at(const Poly& index) const { return {sequence_.buffer, index * element_->stride()}; }
  void commit() { memory_.storeSequence(container_, sequence_); }

  void relocate(const Poly& capacity) {
    const PlaceId old = sequence_.buffer;
    sequence_.buffer = memory_.createBlock(element_, Allocator::Container, {});
    sequence_.capacity = capacity;
    memory_.move(sequence_.buffer, old);
    memory_.edit(sequence_.buffer).order.copiedFrom = Shared<Source>(memory_.edit(old).order.copiedFrom);
    memory_.forget(old);
    memory_.destroy(old, Death::Cause::Reallocated);
    commit();
  }

  /// A container that the path has seen from its start moves when it outgrows what it was given or reserved.
  void makeRoom(const Poly& size) {
    if (!relocates_) return;
    if (!sequence_.capacity) {
      if (call_.solver.rangeOf(sequence_.size - size).low < 0) memory_.mayMove(sequence_.buffer);
      return;
    }
    if (call_.solver.exceeds(size, *sequence_.capacity)) {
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

  bool resize(const Poly& size) {
    if (size == 0) memory_.clear(sequence_.buffer, Death::Cause::Replaced);
    for (const PlaceId element : memory_.partsOf(sequence_.buffer)) {
      const Range spare = call_.solver.rangeOf(size * element_->stride() - memory_[element].offset.value_or(0));
      if (spare.high <= 0) memory_.reset(element, Death::Cause::Replaced);
      if (spare.low <= 0 && popsBack()) memory_.forget(element);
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

  bool prepend() {
    shift(0, 1);
    const PlaceId first = memory_.objectAt(at(0), element_);
    call_.runner.construct(first, *element_, call_.arguments);
    if (element_->isObject()) call_.machine.keep(first);
    return call_.function.result->kind == Type::Kind::Void || call_.returnsObject(first);
  }

  void grow(const Poly& count) {
    makeRoom(sequence_.size + count);
    ++memory_.edit(sequence_.buffer).writes.all;
    setSize(sequence_.size + count);
  }

  bool assign() {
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
    if (call_.size() < 2 || !isIterator(call_.type(0))) return false;
    if (call_.is("emplace") && call_.size() > 2) return false;
    const bool isOneValue = call_.size() == 2 && call_.type(1).role != Type::Role::Span;
    std::optional<Contents> contents = isOneValue ? Contents{.count = 1, .repeated = 1} : contentsOf(call_, 1);
    if (!contents) contents = Contents{call_.solver.fresh(kNonNegative)};
    const bool isAtEnd = call_.solver.areEqual(call_.pointer(0).offset, at(sequence_.size).offset);
    if (!isAtEnd) memory_.forget(sequence_.buffer);
    copyContents(call_, at(isAtEnd ? sequence_.size : call_.solver.fresh(kNonNegative)), element_, *contents);
    grow(contents->count);
    return true;
  }

  Call& call_;
  Memory& memory_;
  PlaceId container_;
  const Type* element_;
  bool relocates_;
  Sequence sequence_;
};

}  // namespace

bool modelElementAccess(Call& call, const Span& range, const Type* element) {
  const auto at = [&](const Poly& index) { return range.data.plus(index * element->stride()); };
  if (call.is({"size", "length"})) return call.returns(range.size);
  if (call.is("empty")) return call.returns(call.solver.apply(Operator::Equal, range.size, 0));
  if (call.is({"data", "c_str", "begin", "cbegin", "end", "cend"})) {
    const Type& result = *call.function.result;
    if (result.kind != Type::Kind::Pointer && result.role != Type::Role::Iterator) return false;
    return call.returns(at(call.is({"end", "cend"}) ? range.size : 0));
  }
  // A reverse iterator is kept as the address of its element.
  if (call.is({"rbegin", "crbegin", "rend", "crend"}) && call.function.result->role == Type::Role::Iterator) {
    return call.returns(at(call.is({"rend", "crend"}) ? -1 : range.size - 1));
  }
  const bool isIndexed = call.is({"operator[]", "at"}) && call.size() == 1;
  if (!isIndexed && !call.is({"front", "back", "top"})) return false;
  const Pointer pointer = at(isIndexed ? call.number(0) : call.is("front") ? 0 : range.size - 1);
  if (!call.function.result->isAddress()) return call.returnsObject(call.memory.objectAt(pointer, element));
  call.returned = pointer;
  return true;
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

bool modelSequence(Call& call, const Type& type) {
  if (type.as("std::basic_string") && modelString(call, type)) return true;
  if (!call.isConstructor()) return SequenceModel(call, call.self, type).run();
  if (call.function.transfer != Function::Transfer::None) return false;
  const std::optional<Contents> contents = contentsOf(call, 0);
  if (contents) create(call, call.self, type.target, *contents);
  return contents.has_value();
}

}  // namespace tensor_tidy::standard
