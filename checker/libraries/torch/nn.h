// What is known of a torch::nn module, and of the options that it is made from.
#pragma once

#include "checker/libraries/torch/torch.h"

namespace tensor_tidy::libtorch {

/// The dtype that a layer's input must have.
inline PlaceId demandField(Memory& memory, PlaceId module) { return memory.field(module, "$takes"); }
inline PlaceId deviceField(Memory& memory, PlaceId module) { return memory.field(module, "$device"); }
inline PlaceId trainingField(Memory& memory, PlaceId module) { return memory.field(module, "$training"); }
inline PlaceId childCountField(Memory& memory, PlaceId module) { return memory.field(module, "$count"); }

/// "Linear" for torch::nn::LinearImpl, and empty for what is no built-in layer.
llvm::StringRef layerName(const Type* type);
/// The module that a container was given in that position.
PlaceId childOf(Memory& memory, PlaceId module, std::int64_t position);

// nn_layers.cpp
bool modelLayerOptions(Call& call);
void constructLayer(Call& call, const Unit& unit);
bool forwardLayer(Call& call, PlaceId module);
void forgetOptions(Memory& memory, PlaceId layer);
/// Fills in the field `weight` or `bias` when it is first read.
void revealWeight(Call& call);

}  // namespace tensor_tidy::libtorch
