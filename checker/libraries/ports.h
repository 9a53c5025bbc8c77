// The inputs and outputs of a model, each of which holds a tensor until it is given another.
#pragma once

#include "checker/analysis/call.h"

namespace tensor_tidy {

/// One port has several names: `0`, `"image"`, `model.input()`. Only those of one kind can be told apart.
struct Port {
  enum class Direction : char { Input = 'i', Output = 'o', Either = 'e' };
  Direction direction = Direction::Either;
  /// What the label is one of, such as the indices, the names or a list. Empty when it may stand for any port.
  std::string kind = {};
  std::string label = {};
};

Port portAt(Port::Direction direction, std::int64_t index);
/// The port that an argument names or numbers.
Port portGiven(Call& call, std::size_t index, Port::Direction direction);
PlaceId slotOf(Memory& memory, PlaceId holder, const Port& port);
/// The other slots of the holder that may be the same port.
std::vector<PlaceId> rivalsOf(Memory& memory, PlaceId holder, const Port& port);
/// The slots that are known to be outputs.
std::vector<PlaceId> outputsOf(Memory& memory, PlaceId holder);
/// The port's slot, for a new tensor. What its rivals hold may have been replaced.
PlaceId claimSlot(Memory& memory, PlaceId holder, const Port& port);

}  // namespace tensor_tidy
