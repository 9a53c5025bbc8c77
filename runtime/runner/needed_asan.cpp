#include "runtime/runner/needed_asan.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/ELFObjectFile.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/Program.h>

#include <cstdlib>
#include <deque>
#include <filesystem>
#include <vector>

#include "runtime/core/protocol.h"
#include "runtime/runner/files.h"

namespace tensorsan {
namespace {

using Path = std::filesystem::path;
using Elf = llvm::object::ELF64LEFile;

struct Extension {
  std::vector<llvm::StringRef> needed, searched;
  llvm::StringRef compilers;
};

Extension describe(const Elf& elf) {
  Extension extension;
  const auto sections = llvm::expectedToOptional(elf.sections()).value_or(Elf::Elf_Shdr_Range());
  for (const Elf::Elf_Shdr& section : sections) {
    if (llvm::expectedToOptional(elf.getSectionName(section)) == ".comment") {
      extension.compilers = llvm::toStringRef(
          llvm::expectedToOptional(elf.getSectionContents(section)).value_or(llvm::ArrayRef<uint8_t>()));
    }
    if (section.sh_type != llvm::ELF::SHT_DYNAMIC) continue;
    const llvm::StringRef names = llvm::expectedToOptional(elf.getLinkAsStrtab(section)).value_or("");
    for (const auto& entry : llvm::expectedToOptional(elf.dynamicEntries()).value_or(Elf::Elf_Dyn_Range())) {
      const auto name = [&] { return names.substr(entry.getVal()).split('\0').first; };
      if (entry.getTag() == llvm::ELF::DT_NEEDED) extension.needed.push_back(name());
      if (entry.getTag() == llvm::ELF::DT_RUNPATH || entry.getTag() == llvm::ELF::DT_RPATH)
        llvm::append_range(extension.searched, llvm::split(name(), ':'));
    }
  }
  return extension;
}

/// Clang leaves its AddressSanitizer out of a shared library, and only signs its work.
std::string asanOfClang(llvm::StringRef compilers) {
  const std::string major = compilers.split("clang version ").second.take_while(llvm::isDigit).str();
  llvm::SmallString<128> answer;
  if (major.empty() || llvm::sys::fs::createTemporaryFile("tensorsan", "txt", answer)) return "";
  const llvm::FileRemover remover(answer);
  for (const std::string& name : {"clang-" + major, std::string("clang")}) {
    const auto clang = llvm::sys::findProgramByName(name);
    // The second is the name in a tree with a folder for each target.
    for (const char* question :
         {"-print-file-name=libclang_rt.asan-x86_64.so", "-print-file-name=libclang_rt.asan.so"}) {
      if (!clang || llvm::sys::ExecuteAndWait(*clang, {*clang, question}, std::nullopt, {"", answer.str(), ""}) != 0)
        continue;
      const std::string path = llvm::StringRef(contentsOf(answer.str().str())).split('\n').first.str();
      if (llvm::StringRef(path).contains("/clang/" + major)) return path;
    }
  }
  return "";
}

std::string asanFor(const Path& file) {
  if (file.extension() != ".so") return "";
  const auto object = llvm::expectedToOptional(llvm::object::ObjectFile::createObjectFile(file.string()));
  const auto* elf = object ? llvm::dyn_cast<llvm::object::ELF64LEObjectFile>(object->getBinary()) : nullptr;
  if (elf == nullptr) return "";
  const Extension extension = describe(elf->getELFFile());
  if (!llvm::is_contained(extension.needed, kLinkFile)) return "";
  for (const llvm::StringRef library : extension.needed) {
    if (!library.starts_with("libasan.so")) continue;
    for (const llvm::StringRef folder : extension.searched) {
      if (llvm::sys::fs::exists(folder + "/" + library)) return (folder + "/" + library).str();
    }
    return library.str();
  }
  return asanOfClang(extension.compilers);
}

std::vector<Path> entriesOf(const Path& folder, size_t most = SIZE_MAX) {
  std::vector<Path> entries;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end && entries.size() < most;
       entry.increment(error)) {
    entries.push_back(entry->path());
  }
  return entries;
}

/// Breadth first. The limits keep a data set from holding the program up.
std::string searchBelow(const Path& root) {
  constexpr int kDepth = 4;
  size_t budget = 50'000;
  for (std::deque<std::pair<Path, int>> waiting{{root, 0}}; !waiting.empty(); waiting.pop_front()) {
    const auto [path, depth] = waiting.front();
    if (std::string asan = asanFor(path); !asan.empty()) return asan;
    if (depth == kDepth || (depth > 0 && path.filename().string().starts_with('.'))) continue;
    for (Path& entry : entriesOf(path, budget)) {
      waiting.emplace_back(std::move(entry), depth + 1);
      --budget;
    }
  }
  return "";
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::vector<Path> placesToSearch(const Path& interpreter, llvm::ArrayRef<const char*> arguments) {
  std::vector<Path> places;
  for (const Path argument : arguments)
    places.push_back(argument.extension() == ".py" ? argument.parent_path() : argument);
  places.emplace_back(".");
  const std::string searched = variable("PYTHONPATH"), home = variable("HOME");
  for (const llvm::StringRef folder : llvm::split(searched, ':')) places.emplace_back(folder.str());
  places.emplace_back(variable("TORCH_EXTENSIONS_DIR"));
  places.emplace_back(home + "/.cache/torch_extensions");
  const Path prefix = interpreter.parent_path().parent_path();
  for (const Path& each : {prefix, prefix / "local", Path(home) / ".local"}) {
    for (const Path& folder : entriesOf(each / "lib")) {
      if (!folder.filename().string().starts_with("python3.")) continue;
      for (const char* packages : {"site-packages", "dist-packages"}) places.push_back(folder / packages);
    }
  }
  return places;
}

}  // namespace

std::string findNeededAsan(const std::string& interpreter, llvm::ArrayRef<const char*> arguments) {
  for (const Path& place : placesToSearch(interpreter, arguments)) {
    if (std::string asan = searchBelow(place); !asan.empty()) return asan;
  }
  return "";
}

}  // namespace tensorsan
