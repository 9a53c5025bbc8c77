#include "runtime/core/symbols.h"

#include <cxxabi.h>
#include <elf.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/core/helper.h"
#include "runtime/core/large_stack.h"
#include "runtime/core/libraries.h"
#include "runtime/core/protocol.h"
#include "runtime/core/state.h"

namespace tensorsan {
namespace {

struct SymbolRecords {
  /// Sorted by start. The key has the path's address too, since another library may be loaded at the same base.
  std::pmr::map<std::pair<uintptr_t, const char*>, std::pmr::vector<Symbol>> modules{statePool()};
  std::pmr::unordered_map<uintptr_t, ElementType> sites{statePool()};
};

std::span<const char> mapFile(const Module& module) {
  const int file = open(*module.path == '\0' ? "/proc/self/exe" : module.path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return {};
  const off_t size = lseek(file, 0, SEEK_END);
  void* bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (bytes == MAP_FAILED) return {};
  return {static_cast<const char*>(bytes), static_cast<size_t>(size)};
}

template <typename T>
std::span<const T> arrayIn(std::span<const char> file, uint64_t offset, uint64_t count) {
  if (offset > file.size() || count > (file.size() - offset) / sizeof(T)) return {};
  return {reinterpret_cast<const T*>(file.data() + offset), count};
}

std::span<const Elf64_Shdr> sectionsOf(std::span<const char> file) {
  const auto header = arrayIn<Elf64_Ehdr>(file, 0, 1);
  if (header.empty()) return {};
  return arrayIn<Elf64_Shdr>(file, header[0].e_shoff, header[0].e_shnum);
}

/// The mapping is never undone: the symbols' names point into it.
std::vector<Symbol> readSymbols(const Module& module) {
  const auto file = mapFile(module);
  const auto sections = sectionsOf(file);
  const auto table = std::ranges::find(sections, SHT_SYMTAB, &Elf64_Shdr::sh_type);
  if (table == sections.end() || table->sh_link >= sections.size()) return {};
  const auto names = arrayIn<char>(file, sections[table->sh_link].sh_offset, sections[table->sh_link].sh_size);
  std::vector<Symbol> symbols;
  for (const Elf64_Sym& symbol : arrayIn<Elf64_Sym>(file, table->sh_offset, table->sh_size / sizeof(Elf64_Sym))) {
    const int type = ELF64_ST_TYPE(symbol.st_info);
    if ((type == STT_FUNC || type == STT_OBJECT) && symbol.st_size > 0 && symbol.st_shndx != SHN_UNDEF &&
        symbol.st_name < names.size()) {
      symbols.push_back({module.base + symbol.st_value, symbol.st_size, &names[symbol.st_name]});
    }
  }
  std::ranges::sort(symbols, {}, [](const Symbol& symbol) { return std::pair(symbol.start, symbol.size); });
  return symbols;
}

/// One function has several names if it is a constructor, C1 and C2, or has an alias with a suffix.
bool nameOneFunction(std::string_view a, std::string_view b) {
  a = a.substr(0, a.find('.'));
  b = b.substr(0, b.find('.'));
  const size_t at = std::ranges::mismatch(a, b).in1 - a.begin();
  return a == b ||
         (at > 0 && at < a.size() && at < b.size() && a[at - 1] == 'C' && a.substr(at + 1) == b.substr(at + 1));
}

std::optional<Symbol> search(std::span<const Symbol> symbols, uintptr_t address) {
  const auto after = std::ranges::upper_bound(symbols, address, {}, &Symbol::start);
  if (after == symbols.begin()) return std::nullopt;
  Symbol symbol = after[-1];
  if (address - symbol.start >= symbol.size) return std::nullopt;
  const auto aliases = std::ranges::equal_range(symbols, symbol.start, {}, &Symbol::start);
  if (!std::ranges::all_of(aliases, [&](const Symbol& alias) { return nameOneFunction(alias.name, symbol.name); }))
    symbol.name = "";
  return symbol;
}

bool hasDebugInformation(const Module& module) {
  const auto file = mapFile(module);
  const auto sections = sectionsOf(file);
  const size_t table = sections.empty() ? 0 : arrayIn<Elf64_Ehdr>(file, 0, 1)[0].e_shstrndx;
  const auto names = table < sections.size() ? arrayIn<char>(file, sections[table].sh_offset, sections[table].sh_size)
                                             : std::span<const char>();
  const std::string_view all(names.data(), names.size());
  const bool found = all.find(".debug_info") != all.npos || all.find(".gnu_debuglink") != all.npos;
  unmapPages(const_cast<char*>(file.data()), file.size());
  return found;
}

std::string inlinedFunctionsAt(uintptr_t site) {
  const Module module = moduleAround(site);
  if (!isUserCode(reinterpret_cast<void*>(site)) || !hasDebugInformation(module)) return "";
  const HelperResult names = runHelper({kNameFunctionsCommand, spellFrame(site - 1)});
  return names.succeeded ? names.output : "";
}

ElementType readTypeAt(uintptr_t site, NameReader inSymbol, NameReader inInlined) {
  const auto symbol = symbolAround(site);
  // The debug information of merged functions is that of only one of them.
  if (symbol && *symbol->name == '\0') return {};
  ElementType element;
  if (char* demangled = symbol ? abi::__cxa_demangle(symbol->name, nullptr, nullptr, nullptr) : nullptr) {
    element = inSymbol(demangled);
    std::free(demangled);
  }
  return element.kind == Scalar::Unknown ? inInlined(inlinedFunctionsAt(site)) : element;
}

/// Up to the comma or bracket that ends it.
std::string_view firstArgument(std::string_view text) {
  int depth = 0;
  size_t end = 0;
  for (; end < text.size() && (depth > 0 || (text[end] != ',' && text[end] != '>')); ++end) {
    depth += static_cast<int>(text[end] == '<') - static_cast<int>(text[end] == '>');
  }
  text = text.substr(0, end);
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

}  // namespace

std::optional<Symbol> symbolAround(uintptr_t address) {
  if (!isUserCode(reinterpret_cast<void*>(address))) return std::nullopt;
  const Module module = moduleAround(address);
  const std::pair key(module.base, module.path);
  {
    const StateLock lock;
    const auto& modules = records<SymbolRecords>().modules;
    if (const auto known = modules.find(key); known != modules.end()) return search(known->second, address);
  }
  const std::vector<Symbol> symbols = readSymbols(module);
  const StateLock lock;
  records<SymbolRecords>().modules[key].assign(symbols.begin(), symbols.end());
  return search(symbols, address);
}

bool holdsConstant(const Module& module, std::string_view text) {
  const auto file = mapFile(module);
  const bool found = std::ranges::any_of(sectionsOf(file), [&](const Elf64_Shdr& section) {
    const bool isConstant =
        section.sh_type == SHT_PROGBITS && (section.sh_flags & (SHF_ALLOC | SHF_WRITE | SHF_EXECINSTR)) == SHF_ALLOC;
    const auto bytes = arrayIn<char>(file, section.sh_offset, section.sh_size);
    return isConstant && !bytes.empty() && memmem(bytes.data(), bytes.size(), text.data(), text.size()) != nullptr;
  });
  unmapPages(const_cast<char*>(file.data()), file.size());
  return found;
}

ElementType parseElementType(std::string_view type) {
  static constexpr std::pair<std::string_view, ElementType> kScalars[] = {
      {"float", {Scalar::Float, 4}},
      {"double", {Scalar::Float, 8}},
      {"char", {Scalar::Unsigned, 1}},
      {"unsigned char", {Scalar::Unsigned, 1}},
      {"signed char", {Scalar::Signed, 1}},
      {"std::byte", {Scalar::Unsigned, 1}},
      {"short", {Scalar::Signed, 2}},
      {"int", {Scalar::Signed, 4}},
      {"long", {Scalar::Signed, 8}},
      {"long long", {Scalar::Signed, 8}},
      {"unsigned short", {Scalar::Unsigned, 2}},
      {"unsigned int", {Scalar::Unsigned, 4}},
      {"unsigned long", {Scalar::Unsigned, 8}},
      {"unsigned long long", {Scalar::Unsigned, 8}},
  };
  for (const auto& [name, element] : kScalars) {
    if (type == name) return element;
  }
  if (type.ends_with('*')) return {Scalar::Pointer, sizeof(void*)};
  const std::string_view name = type.substr(0, type.find('<'));
  const bool isTemplate = type.ends_with('>');
  if (!isTemplate && name != type) return {};
  for (const std::string_view array : {"std::array", "std::complex", "cv::Vec", "cv::Matx", "cv::Point_", "cv::Point3_",
                                       "cv::Rect_", "cv::Size_", "cv::Scalar_"}) {
    if (name == array && isTemplate) return parseElementType(firstArgument(type.substr(name.size() + 1)));
  }
  for (const std::string_view object :
       {"std::vector", "std::__cxx11::basic_string", "cv::Mat", "cv::Mat_", "at::Tensor"}) {
    if (name == object) return {Scalar::Object, 0};
  }
  return {};
}

ElementType typeAtCall(uintptr_t site, NameReader inSymbol, NameReader inInlined) {
  static constinit thread_local std::pair<uintptr_t, ElementType> latest;
  if (latest.first == site) return latest.second;
  {
    const StateLock lock;
    const auto& sites = records<SymbolRecords>().sites;
    if (const auto known = sites.find(site); known != sites.end()) return (latest = *known).second;
  }
  ElementType element;
  onLargeStack([&] { element = readTypeAt(site, inSymbol, inInlined); });
  const StateLock lock;
  return records<SymbolRecords>().sites[site] = element;
}

ElementType templateArgumentAfter(std::string_view name, std::string_view marker) {
  const size_t at = name.find(marker);
  return at != std::string_view::npos ? parseElementType(firstArgument(name.substr(at + marker.size())))
                                      : ElementType{};
}

}  // namespace tensorsan
