#include "checker/analysis/places.h"

namespace tensor_tidy {
namespace {

void markArray(Place& place) {
  if (!place.type || place.type->kind != Type::Kind::Array) return;
  place.isBlock = true;
  place.elementType = place.type->target;
}

}  // namespace

PlaceId Places::root(Key key, Place place) {
  const auto [entry, isNew] = byKey_.try_emplace(key, static_cast<PlaceId>(places_.size()));
  if (isNew) {
    place.root = entry->second;
    if (place.initial.key == 0) place.initial = {key, place.initial.reason, place.storage == Storage::Caller};
    markArray(place);
    places_.push_back(std::move(place));
  }
  return entry->second;
}

PlaceId Places::child(PlaceId parent, Key keyInParent, llvm::function_ref<void(Place&)> describe) {
  const auto [entry, isNew] = byKey_.try_emplace(keyOf(parent, keyInParent), static_cast<PlaceId>(places_.size()));
  if (isNew) {
    const Place& outer = (*this)[parent];
    Place& place = places_.emplace_back();
    place.storage = outer.storage;
    place.isReadOnly = outer.isReadOnly;
    place.location = outer.location;
    place.initial = outer.initial.part(keyInParent);
    place.parent = parent;
    place.root = outer.root;
    place.keyInParent = keyInParent;
    describe(place);
    markArray(place);
  }
  return entry->second;
}

PlaceId Places::field(PlaceId object, llvm::StringRef name, const Type* type) {
  return child(object, keyOf(name), [&](Place& place) {
    place.name = name.str();
    place.type = type;
  });
}

PlaceId Places::element(PlaceId block, const Poly& offset, const Type* type) {
  // An object is the same through a base class, but a number read as another type is another number.
  const Element reading = type && !type->isObject() ? type->element : Element::Unknown;
  return child(block, keyOf(offset, reading), [&](Place& place) {
    place.offset = offset;
    place.type = type;
  });
}

PlaceId Places::counterpart(PlaceId object, PlaceId part) {
  const Place& model = (*this)[part];
  return model.offset ? element(object, *model.offset, model.type) : field(object, model.name, model.type);
}

bool Places::isWithin(PlaceId part, PlaceId object) const {
  for (; part != PlaceId::None; part = (*this)[part].parent) {
    if (part == object) return true;
  }
  return false;
}

}  // namespace tensor_tidy
