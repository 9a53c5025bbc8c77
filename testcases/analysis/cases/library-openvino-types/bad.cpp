// ov::Tensor read as a type that it refuses.
// run: never
#include <cstdint>

#include "element_types.h"

void sink(const void*);

void sameWidth() {
  const ov::Tensor ids(ov::element::i32, {6});
  sink(ids.data<float>());  // error: tensor-dtype-mismatch
}

void compared() {
  const ov::Tensor ids(ov::element::i32, {6});
  if (ids.get_element_type() == ov::element::i32) sink(ids.data<float>());  // error: tensor-dtype-mismatch
}

void switched() {
  const ov::Tensor ids(ov::element::from<int32_t>(), {6});
  switch (ids.get_element_type()) {
    case ov::element::Type_t::i32:
      sink(ids.data<float>());  // error: tensor-dtype-mismatch
      break;
    default:
      break;
  }
}

void asked() {
  const ov::Tensor ids(ov::element::Type_t::i32, {6});
  if (!ids.get_element_type().is_real()) sink(ids.data<float>());  // error: tensor-dtype-mismatch
}

void halves() {
  const ov::Tensor values(ov::element::f16, {6});
  sink(values.data<int16_t>());  // error: tensor-dtype-mismatch
}
