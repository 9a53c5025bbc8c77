// ov::element::Type as OpenVINO's element_type.hpp has it: with no operator==, but a conversion to its enumeration.
#pragma once
#pragma GCC system_header

#include <cstdint>
#include <vector>

namespace ov {
namespace element {

enum class Type_t { dynamic, boolean, bf16, f16, f32, f64, i4, i8, i16, i32 };

class Type {
 public:
  constexpr Type(Type_t type) : m_type(type) {}
  constexpr operator Type_t() const { return m_type; }
  bool is_real() const;

 private:
  Type_t m_type;
};

inline constexpr Type f16(Type_t::f16);
inline constexpr Type f32(Type_t::f32);
inline constexpr Type i32(Type_t::i32);

template <typename T>
Type from();

}  // namespace element

class float16 {
  uint16_t m_value;
};

struct Shape : std::vector<std::size_t> {
  Shape(const std::initializer_list<std::size_t>& lengths);
};

class Tensor {
 public:
  Tensor(const element::Type& type, const Shape& shape);
  const element::Type& get_element_type() const;
  template <typename T>
  T* data() const;

 private:
  void* _impl;
};

}  // namespace ov
