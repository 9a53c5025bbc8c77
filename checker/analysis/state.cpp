#include "checker/analysis/state.h"

namespace tensor_tidy {
namespace {

template <typename T>
T& unshared(std::shared_ptr<void>& pointer) {
  if (!pointer) {
    pointer = std::make_shared<T>();
  } else if (pointer.use_count() > 1) {
    pointer = std::make_shared<T>(*static_cast<const T*>(pointer.get()));
  }
  return *static_cast<T*>(pointer.get());
}

}  // namespace

unsigned Cells::digit(PlaceId place, unsigned level) {
  return (static_cast<std::uint32_t>(place) >> (level * kBits)) & ((1U << kBits) - 1);
}

const Cell* Cells::find(PlaceId place) const {
  const void* at = root_.get();
  for (unsigned level = kLevels; at && level-- > 0;) at = (*static_cast<const Node*>(at))[digit(place, level)].get();
  return static_cast<const Cell*>(at);
}

std::shared_ptr<void>& Cells::slot(PlaceId place) {
  std::shared_ptr<void>* at = &root_;
  for (unsigned level = kLevels; level-- > 0;) at = &unshared<Node>(*at)[digit(place, level)];
  return *at;
}

Cell& Cells::edit(PlaceId place, bool& isNew) {
  std::shared_ptr<void>& cell = slot(place);
  isNew = !cell;
  return unshared<Cell>(cell);
}

void Cells::erase(PlaceId place) {
  if (find(place)) slot(place) = nullptr;
}

void Cells::compare(const void* a, const void* b, unsigned levels, std::uint32_t prefix,
                    llvm::function_ref<void(PlaceId)> visit) {
  if (a == b) return;
  if (levels == 0) {
    visit(static_cast<PlaceId>(prefix));
    return;
  }
  const auto child = [](const void* node, unsigned index) -> const void* {
    return node ? (*static_cast<const Node*>(node))[index].get() : nullptr;
  };
  for (unsigned index = 0; index < (1U << kBits); ++index) {
    compare(child(a, index), child(b, index), levels - 1, (prefix << kBits) | index, visit);
  }
}

void Cells::share(std::shared_ptr<void>& mine, const std::shared_ptr<void>& theirs, unsigned levels,
                  std::uint32_t prefix, llvm::function_ref<bool(PlaceId)> canShare) {
  if (mine == theirs || !theirs) return;
  if (levels == 0) {
    if (canShare(static_cast<PlaceId>(prefix))) mine = theirs;
    return;
  }
  Node& node = unshared<Node>(mine);
  const Node& other = *static_cast<const Node*>(theirs.get());
  for (unsigned index = 0; index < (1U << kBits); ++index)
    share(node[index], other[index], levels - 1, (prefix << kBits) | index, canShare);
  if (node == other) mine = theirs;
}

void Cells::share(const Cells& other, llvm::function_ref<bool(PlaceId)> canShare) {
  share(root_, other.root_, kLevels, 0, canShare);
}

void Cells::forEachDifference(const Cells& a, const Cells& b, llvm::function_ref<void(PlaceId)> visit) {
  compare(a.root_.get(), b.root_.get(), kLevels, 0, visit);
}

void dump(const State& state, const Places& places, llvm::raw_ostream& out) {
  constexpr auto kForms = std::to_array({"unknown", "number", "pointer", "sequence", "span", "view"});
  static_assert(kForms.size() == std::variant_size_v<Value>);
  Cells::forEachDifference(Cells(), state.cells, [&](PlaceId place) {
    const Cell& cell = *state.cells.find(place);
    out << 'p' << static_cast<std::uint32_t>(place) << " '" << places[place].name
        << "': " << kForms[cell.value.index()];
    if (const auto* number = std::get_if<Poly>(&cell.value)) number->dump(out << ' ');
    cell.liveness.dump(out << ", ");
    cell.owners.dump(out << ", ");
    cell.extent.dump(out << ", ");
    cell.writes.dump(out << ", ");
    cell.order.dump(out << ", ");
    out << '\n';
  });
}

}  // namespace tensor_tidy
