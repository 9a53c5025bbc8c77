// A node is the list of its members, each number in LEB128. A pointer is an id, or -1 for null, and a list or a text
// begins with its length.
#include "checker/ir/storage.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/DataExtractor.h>
#include <llvm/Support/LEB128.h>

#include <bit>

#include "checker/ir/members.h"

namespace tensor_tidy {
namespace {

/// Raise the version with any change to members.h, or to the meaning of a member.
constexpr llvm::StringLiteral kHeading = "tensor-tidy program, version 2\n";

template <typename T>
concept Number = std::integral<T> || std::is_enum_v<T>;

class Writer {
 public:
  Writer(const Program& program, llvm::raw_ostream& out) : out_(out) {
    const auto number = [&](const auto& table) {
      write(table.size());
      for (const auto [id, node] : llvm::enumerate(table)) ids_[&node] = static_cast<std::int64_t>(id);
    };
    std::apply([&](const auto&... tables) { (number(tables), ...); }, tablesOf(program));
  }

  template <typename T>
  void write(const T& value) {
    if constexpr (Number<T>) {
      llvm::encodeSLEB128(static_cast<std::int64_t>(value), out_);
    } else if constexpr (std::same_as<T, double>) {
      write(std::bit_cast<std::int64_t>(value));
    } else if constexpr (std::is_pointer_v<T>) {
      write(value ? ids_.at(value) : -1);
    } else if constexpr (std::same_as<T, std::string>) {
      write(value.size());
      out_ << value;
    } else if constexpr (HasMembers<T>) {
      forEachMember(value, [&](const auto&... members) { (write(members), ...); });
    } else if constexpr (requires { value.first; }) {
      write(value.first);
      write(value.second);
    } else if constexpr (requires { value.has_value(); }) {
      write(value.has_value());
      if (value) write(*value);
    } else {
      write(value.size());
      for (const auto& element : value) write(element);
    }
  }

 private:
  llvm::raw_ostream& out_;
  llvm::DenseMap<const void*, std::int64_t> ids_;
};

class Reader {
 public:
  Reader(llvm::StringRef bytes, Program& program) : bytes_(bytes, /*IsLittleEndian=*/true, 0), program_(program) {}

  bool readAll() {
    // Nodes point forwards too, so each must have its address before any is read.
    std::apply([&](auto&... tables) { (tables.resize(length()), ...); }, tablesOf(program_));
    read(program_);
    return !llvm::errorToBool(cursor_.takeError()) && isIntact_ && bytes_.eof(cursor_);
  }

 private:
  std::int64_t number() { return bytes_.getSLEB128(cursor_); }

  std::size_t length() {
    const auto count = static_cast<std::size_t>(number());
    isIntact_ &= count <= bytes_.size() - cursor_.tell();
    return isIntact_ ? count : 0;
  }

  template <typename T>
  void read(T& value) {
    if constexpr (Number<T>) {
      value = static_cast<T>(number());
    } else if constexpr (std::same_as<T, double>) {
      value = std::bit_cast<double>(number());
    } else if constexpr (std::is_pointer_v<T>) {
      const auto& table = std::get<std::deque<std::remove_const_t<std::remove_pointer_t<T>>>&>(tablesOf(program_));
      const std::int64_t id = number();
      isIntact_ &= id >= -1 && id < std::ssize(table);
      value = id < 0 || !isIntact_ ? nullptr : &table[static_cast<std::size_t>(id)];
    } else if constexpr (std::same_as<T, std::string>) {
      value = bytes_.getBytes(cursor_, length());
    } else if constexpr (HasMembers<T>) {
      forEachMember(value, [&](auto&... members) { (read(members), ...); });
    } else if constexpr (requires { value.first; }) {
      read(value.first);
      read(value.second);
    } else if constexpr (requires { value.has_value(); }) {
      if (number() != 0) read(value.emplace());
    } else if constexpr (requires { typename T::mapped_type; }) {
      std::vector<std::pair<typename T::key_type, typename T::mapped_type>> entries;
      read(entries);
      value.insert(entries.begin(), entries.end());
    } else {
      value.resize(length());
      for (auto& element : value) read(element);
    }
  }

  llvm::DataExtractor bytes_;
  llvm::DataExtractor::Cursor cursor_{0};
  Program& program_;
  bool isIntact_ = true;
};

}  // namespace

void writeProgram(const Program& program, llvm::raw_ostream& out) {
  out << kHeading;
  Writer(program, out).write(program);
}

llvm::Expected<Program> readProgram(llvm::StringRef bytes) {
  if (!bytes.consume_front(kHeading)) return llvm::createStringError("it is no " + kHeading.rtrim());
  Program program;
  if (!Reader(bytes, program).readAll()) return llvm::createStringError("the program is damaged");
  return program;
}

}  // namespace tensor_tidy
