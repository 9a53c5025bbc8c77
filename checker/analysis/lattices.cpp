#include "checker/analysis/lattices.h"

namespace tensor_tidy {

Liveness join(const Liveness& a, const Liveness& b, ReasonId merge) {
  if (a.death && b.death) return {std::min(a.death, b.death)};
  return {{}, a.death || b.death ? merge : join(a.doubt, b.doubt)};
}

void Liveness::dump(llvm::raw_ostream& out) const { out << (death ? "dead" : isAlive() ? "alive" : "alive or dead"); }

Owners join(const Owners& a, const Owners& b, ReasonId merge) {
  return {std::min(a.count, b.count), a.count == b.count ? join(a.escape, b.escape) : merge};
}

void Owners::dump(llvm::raw_ostream& out) const { out << "owners " << count << (hasEscaped() ? " or more" : ""); }

Extent join(const Extent& a, const Extent& b) {
  return {a.bytes == b.bytes ? a.bytes : std::nullopt, a.isReserved || b.isReserved};
}

void Extent::dump(llvm::raw_ostream& out) const {
  out << "bytes ";
  bytes ? bytes->dump(out) : void(out << "unknown");
  if (isReserved) out << " reserved";
}

Writes join(const Writes& a, const Writes& b) {
  return {std::max(a.all, b.all), std::max(a.byViews, b.byViews), std::min(a.whenMask, b.whenMask)};
}

void Writes::dump(llvm::raw_ostream& out) const { out << "writes " << all << '/' << byViews << '/' << whenMask; }

Order join(const Order& a, const Order& b) {
  return {a.copiedFrom == b.copiedFrom ? a.copiedFrom : Shared<Source>(), a.isFilledByHand || b.isFilledByHand,
          a.stridesAreRead || b.stridesAreRead};
}

void Order::dump(llvm::raw_ostream& out) const {
  out << "order "
      << (isFilledByHand ? "by hand"
          : copiedFrom   ? "of a view"
                         : "own")
      << (stridesAreRead ? " asked" : "");
}

}  // namespace tensor_tidy
