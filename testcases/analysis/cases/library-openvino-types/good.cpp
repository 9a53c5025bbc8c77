// ov::Tensor read as a type that it accepts, or in a branch that is not taken.
// run: never
#include <cstdint>

#include "element_types.h"

void sink(const void*);

void sameWidth() {
  const ov::Tensor ids(ov::element::i32, {6});
  sink(ids.data<uint32_t>());
}

void compared() {
  const ov::Tensor ids(ov::element::i32, {6});
  if (ids.get_element_type() == ov::element::f32) sink(ids.data<float>());
}

void switched() {
  const ov::Tensor ids(ov::element::from<int32_t>(), {6});
  switch (ids.get_element_type()) {
    case ov::element::Type_t::f32:
      sink(ids.data<float>());
      break;
    default:
      break;
  }
}

void asked() {
  const ov::Tensor ids(ov::element::Type_t::i32, {6});
  if (ids.get_element_type().is_real()) sink(ids.data<float>());
}

void halves() {
  const ov::Tensor values(ov::element::f16, {6});
  sink(values.data<ov::float16>());
}
