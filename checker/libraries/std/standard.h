// The parts of the standard library's model.
#pragma once

#include "checker/libraries/rows.h"
#include "checker/libraries/views.h"

namespace tensor_tidy::standard {

Rows sequenceRows();
Rows rangeRows();
Rows stringRows();
Rows mapRows();
Rows pointerRows();
Rows alternativeRows();
Rows callbackRows();
Rows taskRows();
Rows utilityRows();

/// Makes a handler of a function that also takes the class which the method is called on.
template <bool (*Model)(Call&, const Type&)>
bool onClass(Call& call) {
  const Type* type = receiverOf(call);
  return type && Model(call, *type);
}

/// The program waits for a signal, which any task may give when it is done. The call itself is left to other rows.
bool awaitAnyTask(Call& call);
/// size, data, indexing and iteration, which all ranges share.
bool modelElementAccess(Call& call, const Span& range, const Type* element);
/// The container's elements. Where they lie and how long they live is up to its allocator.
Sequence sequenceAt(Machine& machine, PlaceId container, const Type& type);
/// Makes a container hold copies of the elements.
void fillSequence(Call& call, PlaceId container, const Type* element, const Span& elements, const Type* sourceElement);
/// A number that stands for a string or another key: the same for the same one, and constant for a known one.
Poly numberFor(Call& call, std::size_t index);
Poly numberFor(llvm::StringRef text);
void storeText(Call& call, PlaceId string, const Type& type, std::optional<std::string> text);
void append(Call& call, PlaceId container, const Type& type, const Argument& value);
void appendAll(Call& call, PlaceId container, const Type& type, const Span& elements, const Type* sourceElement);
/// Builds an object on the heap, and makes `owner` own it.
void makeOwned(Call& call, PlaceId owner, const Type& type, llvm::ArrayRef<Argument> arguments);
/// The member of a pair or a tuple.
PlaceId tupleElement(Memory& memory, PlaceId tuple, const Type& type, std::size_t index);

inline bool isReversed(const Type& iterator) { return iterator.name == "std::reverse_iterator"; }
/// A pointer or an iterator that moves up through memory.
inline bool isIterator(const Type& type) {
  return type.kind == Type::Kind::Pointer || (type.role == Type::Role::Iterator && !isReversed(type));
}

bool isOptional(const Type& type);
bool surelyHasValue(Memory& memory, PlaceId optional);
/// None when the optional is known to be empty.
std::optional<PlaceId> optionalValue(Memory& memory, PlaceId optional, const Type& type);

}  // namespace tensor_tidy::standard
