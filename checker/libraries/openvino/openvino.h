// The parts of OpenVINO's model.
#pragma once

#include "checker/libraries/rows.h"
#include "checker/libraries/views.h"

namespace tensor_tidy::openvino {

inline constexpr Family kTensor{"ov::Tensor", elementByOwnCode, true};

/// The type code of an ov::element::Type or a Type_t.
Poly typeGiven(Call& call, const Argument& argument);
std::vector<std::string> typeEnumerators();

Rows typeRows();
Rows requestRows();

}  // namespace tensor_tidy::openvino
