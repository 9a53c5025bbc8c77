// A node is the list of its members, and a pointer is an id, or -1 for null. Text is Base64, since a string literal or
// a path may be in any encoding.
#include "checker/ir/storage.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Base64.h>
#include <llvm/Support/JSON.h>

#include <bit>

#include "checker/ir/members.h"

namespace tensor_tidy {
namespace {

namespace json = llvm::json;

/// Raise it with any change to members.h, or to the meaning of a member.
constexpr std::int64_t kVersion = 1;
constexpr llvm::StringLiteral kVersionKey = "tensor-tidy-program";

template <typename T>
concept Number = std::integral<T> || std::is_enum_v<T>;
template <typename T>
concept Node = requires(T node) { forEachMember(node, [](auto & ...) {}); };

class Writer {
 public:
  Writer(const Program& program, json::OStream& out) : out_(out) {
    const auto number = [&](const auto& table) {
      for (const auto [id, node] : llvm::enumerate(table)) ids_[&node] = static_cast<std::int64_t>(id);
    };
    std::apply([&](const auto&... tables) { (number(tables), ...); }, tablesOf(program));
  }

  template <typename T>
  void write(const T& value) {
    if constexpr (Number<T>) {
      out_.value(static_cast<std::int64_t>(value));
    } else if constexpr (std::same_as<T, double>) {
      write(std::bit_cast<std::int64_t>(value));
    } else if constexpr (std::is_pointer_v<T>) {
      write(value ? ids_.at(value) : -1);
    } else if constexpr (std::same_as<T, std::string>) {
      out_.value(llvm::encodeBase64(value));
    } else if constexpr (Node<T>) {
      forEachMember(value, [&](const auto&... members) { list(members...); });
    } else if constexpr (requires { value.first; }) {
      list(value.first, value.second);
    } else if constexpr (requires { value.has_value(); }) {
      value ? list(*value) : list();
    } else {
      out_.array([&] { llvm::for_each(value, [&](const auto& element) { write(element); }); });
    }
  }

 private:
  void list(const auto&... values) {
    out_.array([&] { (write(values), ...); });
  }

  json::OStream& out_;
  llvm::DenseMap<const void*, std::int64_t> ids_;
};

class Reader {
 public:
  explicit Reader(Program& program) : program_(program) {}

  bool readAll(const json::Array& members) {
    // Nodes point forwards too, so each must have its address before any is read.
    std::size_t index = 0;
    const auto reserve = [&](auto& table) {
      const json::Array* nodes = index < members.size() ? members[index++].getAsArray() : nullptr;
      table.resize(nodes ? nodes->size() : 0);
    };
    std::apply([&](auto&... tables) { (reserve(tables), ...); }, tablesOf(program_));
    return readList(members, program_);
  }

 private:
  template <typename T>
  bool read(const json::Value& from, T& value) {
    const std::optional<std::int64_t> number = from.getAsInteger();
    if constexpr (Number<T>) {
      value = static_cast<T>(number.value_or(0));
      return number.has_value();
    } else if constexpr (std::same_as<T, double>) {
      value = std::bit_cast<double>(number.value_or(0));
      return number.has_value();
    } else if constexpr (std::is_pointer_v<T>) {
      const auto& table = std::get<std::deque<std::remove_const_t<std::remove_pointer_t<T>>>&>(tablesOf(program_));
      if (!number || *number < -1 || *number >= std::ssize(table)) return false;
      value = *number < 0 ? nullptr : &table[static_cast<std::size_t>(*number)];
      return true;
    } else if constexpr (std::same_as<T, std::string>) {
      std::vector<char> bytes;
      if (!from.getAsString() || llvm::errorToBool(llvm::decodeBase64(*from.getAsString(), bytes))) return false;
      value.assign(bytes.begin(), bytes.end());
      return true;
    } else {
      return from.getAsArray() && readList(*from.getAsArray(), value);
    }
  }

  template <typename T>
  bool readList(const json::Array& from, T& value) {
    const auto readEach = [&](auto&... parts) {
      std::size_t index = 0;
      return from.size() == sizeof...(parts) && (read(from[index++], parts) && ...);
    };
    if constexpr (Node<T>) {
      bool isRead = false;
      forEachMember(value, [&](auto&... members) { isRead = readEach(members...); });
      return isRead;
    } else if constexpr (requires { value.first; }) {
      return readEach(value.first, value.second);
    } else if constexpr (requires { value.has_value(); }) {
      return from.empty() || readEach(value.emplace());
    } else if constexpr (requires { typename T::mapped_type; }) {
      std::vector<std::pair<typename T::key_type, typename T::mapped_type>> entries;
      if (!readList(from, entries)) return false;
      value.insert(entries.begin(), entries.end());
      return true;
    } else {
      value.resize(from.size());
      return llvm::all_of(llvm::zip(from, value),
                          [&](auto pair) { return read(std::get<0>(pair), std::get<1>(pair)); });
    }
  }

  Program& program_;
};

}  // namespace

void writeProgram(const Program& program, llvm::raw_ostream& out) {
  json::OStream stream(out);
  stream.object([&] {
    stream.attribute(kVersionKey, kVersion);
    stream.attributeBegin("program");
    Writer(program, stream).write(program);
    stream.attributeEnd();
  });
}

llvm::Expected<Program> readProgram(llvm::StringRef text) {
  llvm::Expected<json::Value> parsed = json::parse(text);
  if (!parsed) return parsed.takeError();
  const json::Object* top = parsed->getAsObject();
  if (!top || top->getInteger(kVersionKey) != kVersion)
    return llvm::createStringError("it is no program of version " + llvm::Twine(kVersion));
  Program program;
  const json::Array* members = top->getArray("program");
  if (!members || !Reader(program).readAll(*members)) return llvm::createStringError("the program is damaged");
  return program;
}

}  // namespace tensor_tidy
