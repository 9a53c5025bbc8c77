// Turns plain structs into bytes and back, for the cache and for workers' replies. Paths need not be UTF-8.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstring>
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace tensor_tidy::driver {
namespace codec {

template <typename T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <typename T>
concept Sequence = requires(T sequence) { sequence.resize(0); };

template <typename T>
concept Map = requires { typename T::mapped_type; };

struct AnyMember {
  template <typename T>
  operator T() const;
};

template <typename T, typename... Members>
consteval size_t memberCount() {
  if constexpr (requires { T{Members{}..., AnyMember{}}; }) {
    return memberCount<T, Members..., AnyMember>();
  } else {
    return sizeof...(Members);
  }
}

/// Lists an aggregate's members by itself, so that a new member cannot be left out of a cache key.
template <typename T, typename Visitor>
void visitMembers(T& value, Visitor& visit) {
  constexpr size_t kCount = memberCount<std::remove_const_t<T>>();
  if constexpr (kCount == 2) {
    auto& [a, b] = value;
    visit(a, b);
  } else if constexpr (kCount == 3) {
    auto& [a, b, c] = value;
    visit(a, b, c);
  } else if constexpr (kCount == 4) {
    auto& [a, b, c, d] = value;
    visit(a, b, c, d);
  } else if constexpr (kCount == 5) {
    auto& [a, b, c, d, e] = value;
    visit(a, b, c, d, e);
  } else if constexpr (kCount == 6) {
    auto& [a, b, c, d, e, f] = value;
    visit(a, b, c, d, e, f);
  } else if constexpr (kCount == 7) {
    auto& [a, b, c, d, e, f, g] = value;
    visit(a, b, c, d, e, f, g);
  } else if constexpr (kCount == 8) {
    auto& [a, b, c, d, e, f, g, h] = value;
    visit(a, b, c, d, e, f, g, h);
  } else if constexpr (kCount == 9) {
    auto& [a, b, c, d, e, f, g, h, i] = value;
    visit(a, b, c, d, e, f, g, h, i);
  } else if constexpr (kCount == 10) {
    auto& [a, b, c, d, e, f, g, h, i, j] = value;
    visit(a, b, c, d, e, f, g, h, i, j);
  } else {
    auto& [a, b, c, d, e, f, g, h, i, j, k] = value;
    visit(a, b, c, d, e, f, g, h, i, j, k);
  }
}

struct Writer {
  std::string bytes;

  template <typename... T>
  void operator()(const T&... values) {
    (write(values), ...);
  }

  template <typename T>
  void write(const T& value) {
    if constexpr (Scalar<T>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (Map<T>) {
      write(value.size());
      for (const auto& [key, item] : value) (*this)(key, item);
    } else if constexpr (Sequence<T>) {
      write(value.size());
      if constexpr (Scalar<typename T::value_type>) {
        bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof(typename T::value_type));
      } else {
        for (const auto& item : value) write(item);
      }
    } else {
      visitMembers(value, *this);
    }
  }
};

struct Reader {
  llvm::StringRef bytes;
  bool intact = true;

  template <typename... T>
  void operator()(T&... values) {
    (read(values), ...);
  }

  void copy(void* to, size_t size) {
    intact = intact && size <= bytes.size();
    if (!intact || size == 0) return;
    std::memcpy(to, bytes.data(), size);
    bytes = bytes.drop_front(size);
  }

  size_t count() {
    size_t size = 0;
    read(size);
    intact = intact && size <= bytes.size();
    return intact ? size : 0;
  }

  template <typename T>
  void read(T& value) {
    if constexpr (Scalar<T>) {
      copy(&value, sizeof value);
    } else if constexpr (Map<T>) {
      for (size_t left = count(); left > 0; --left) {
        typename T::key_type key;
        read(key);
        read(value[key]);
      }
    } else if constexpr (Sequence<T>) {
      value.resize(count());
      if constexpr (Scalar<typename T::value_type>) {
        copy(value.data(), value.size() * sizeof(typename T::value_type));
      } else {
        for (auto& item : value) read(item);
      }
    } else {
      visitMembers(value, *this);
    }
  }
};

}  // namespace codec

template <typename... T>
std::string encode(const T&... values) {
  codec::Writer writer;
  writer(values...);
  return std::move(writer.bytes);
}

/// Nothing if the bytes are not exactly one T.
template <typename T>
std::optional<T> decode(llvm::StringRef bytes) {
  T value;
  codec::Reader reader{bytes};
  reader(value);
  if (!reader.intact || !reader.bytes.empty()) return std::nullopt;
  return value;
}

}  // namespace tensor_tidy::driver
