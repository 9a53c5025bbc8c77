// What several checks need to know, and to say, about the memory behind a pointer.
#pragma once

#include "checker/checks/check.h"

namespace tensor_tidy {

/// The view that the pointer was taken from, with what the path knows filled in.
std::optional<View> sourceOf(const Machine& machine, const Pointer& pointer);
/// The site that handed out the pointer, or none.
inline Location siteOf(const Pointer& pointer) { return pointer.source ? pointer.source->site : 0; }

/// Whether the view is sure to share its memory, where the program is deployed.
bool surelyShares(const Machine& machine, const View& view);

/// A flat tensor of bytes that was allocated to hold anything.
bool isWorkspace(const View& view);

/// Whether the view reads one wide integer for each pixel as its bytes.
bool unpacksPixels(Element packed, const View& view);

struct Contents {
  Element element = Element::Unknown;
  /// Bytes that may stand for anything, as opposed to an image or a tensor of bytes.
  bool isRaw = false;
  std::optional<Poly> bytes = {};  ///< From the pointer to the end.
  std::string owner;
  bool isOnlyClaimed = false;  ///< The element type is what the program asked for, and nothing has checked it.
};

/// `assumedSize` stands in for the element size of a view whose type is not known.
Contents contentsAt(const Machine& machine, const Pointer& pointer, std::int64_t assumedSize = 0);

/// None when it is not known where the memory is.
std::optional<bool> isOnDevice(const Machine& machine, const Pointer& pointer);

/// "float32[1, 3, img.rows]", leaving out what is not known.
std::string spell(const Machine& machine, const View& view);
std::string spellBytes(const Machine& machine, const Poly& bytes);
/// "needs 32 bytes, but 'v' has 16", where the holder is "'v' has".
std::string spellShortfall(const Machine& machine, const Poly& needed, const std::string& holder, const Poly& held);
Note noteOnSource(const Pointer& pointer);
/// "is destroyed on return"
std::string spellDeath(const Death& death);

}  // namespace tensor_tidy
