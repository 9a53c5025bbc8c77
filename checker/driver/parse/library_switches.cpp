#include "checker/driver/parse/library_switches.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <vector>

#include "checker/driver/parse/umbrellas.h"
#include "checker/driver/project/file_tree.h"

namespace tensor_tidy::driver {
namespace {

using Switches = std::vector<llvm::StringRef>;

Library libraryUsedIn(llvm::StringRef line) {
  static const llvm::Regex include(R"(^# *include *[<"]([^>"]*))");
  llvm::SmallVector<llvm::StringRef, 3> match;
  if (include.match(line, &match)) return libraryIncludedBy(match[1]);
  for (const Library library : packagedLibraries()) {
    for (const llvm::StringRef space : wordsOf(identityOf(library).headers.switchWords)) {
      if (startsAWord(line, space.str() + "::")) return library;
    }
  }
  return Library::None;
}

/// Projects use reserved names too, as in __ENABLE_TORCH__. These stand for another platform or compiler.
bool isCompilersOwn(llvm::StringRef name) {
  static const llvm::Regex own(
      "^(_(WIN|MSC_|M_|AIX|OPENMP|OPENACC)|__(ANDROID|APPLE|ARM|AVX|BORLANDC|CUDA(CC|_ARCH|__)|CYGWIN|EMSCRIPTEN|FMA|"
      "GNUC|HIP(CC|_|$)|INTEL_(LLVM_)?COMPILER|MACH__|MINGW|NVCC|OBJC|QNX|SANITIZE_|SSE|SYCL|[[:alpha:]]+BSD__|"
      "aarch64|arm|clang|cplusplus|cpp_|has_|i386|linux|mips|powerpc|ppc|riscv|s390|sun|unix|wasm|x86_64))");
  return own.match(name);
}

/// The macros that the first alternative of a condition asks for, or with `negated`, those that it wants absent.
/// Version tests and the compiler's own macros are not among them.
Switches switchesIn(llvm::StringRef directive, bool negated) {
  static const llvm::Regex term(
      R"(^[[:space:](]*(!?)[[:space:](]*(defined[[:space:](]+)?([[:alpha:]_][[:alnum:]_]*)[[:space:])]*)"
      R"((== *1|> *0|>= *1|!= *0)?[[:space:])]*(/\*.*)?$)");
  directive.consume_front("el");
  if (!directive.consume_front("if")) return {};
  if (directive.consume_front("ndef")) negated = !negated;
  directive.consume_front("def");
  Switches switches;
  for (const llvm::StringRef text : llvm::split(directive.split("||").first, "&&")) {
    llvm::SmallVector<llvm::StringRef, 6> match;
    if (!term.match(text, &match) || match[1].empty() == negated) continue;
    if (match[3] != "false" && match[3] != "true" && !isCompilersOwn(match[3])) switches.push_back(match[3]);
  }
  return switches;
}

struct Branch {
  llvm::StringRef directive;
  Switches switches;
};

}  // namespace

std::set<std::string> librarySwitches(llvm::StringRef skipped, const std::set<Library>& reached) {
  std::vector<Branch> branches;
  llvm::SmallVector<llvm::StringRef> lines;
  llvm::SplitString(skipped, lines, "\r\n");
  for (llvm::StringRef line : lines) {
    line = line.split("//").first.trim();
    const llvm::StringRef directive = line.starts_with("#") ? line.drop_front().ltrim() : "";
    if (directive.starts_with("if")) branches.emplace_back();
    if (branches.empty()) return {};  // An earlier branch was taken.
    if (directive.starts_with("endif")) {
      branches.pop_back();
    } else if (directive.starts_with("else")) {
      branches.back() = {directive, switchesIn(branches.back().directive, /*negated=*/true)};
    } else if (directive.starts_with("if") || directive.starts_with("elif")) {
      branches.back() = {directive, switchesIn(directive, /*negated=*/false)};
    }
    const Library library = libraryUsedIn(line);
    if (library == Library::None || reached.contains(library)) continue;
    if (llvm::any_of(branches, [](const Branch& branch) { return branch.switches.empty(); })) continue;
    std::set<std::string> switches;
    for (const Branch& branch : branches) switches.insert(branch.switches.begin(), branch.switches.end());
    return switches;
  }
  return {};
}

}  // namespace tensor_tidy::driver
