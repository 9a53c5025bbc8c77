#include "runtime/runner/findings.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/LineIterator.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include <tuple>

#include "runtime/runner/kinds.h"

namespace tensorsan {
namespace {

namespace writers = tensor_tidy::report;

std::string textOf(const llvm::json::Object& object, llvm::StringRef key) {
  return object.getString(key).value_or("").str();
}

std::string checkName(const Kind& kind) { return (kind.isOurs ? "tensor-" : "") + std::string(kind.name); }

writers::Place placeOf(const llvm::json::Object& object) {
  writers::Place place;
  llvm::SmallString<128> path(textOf(object, "file"));
  if (path.empty() || llvm::sys::fs::make_absolute(path)) return place;
  place.path = path.str();
  place.line = object.getInteger("line").value_or(0);
  place.column = object.getInteger("column").value_or(0);
  if (const auto file = llvm::MemoryBuffer::getFile(path)) {
    llvm::line_iterator line(**file, /*SkipBlanks=*/false);
    while (!line.is_at_end() && line.line_number() < place.line) ++line;
    if (!line.is_at_end()) place.sourceLine = line->str();
  }
  return place;
}

writers::Finding findingOf(const llvm::json::Object& object) {
  writers::Finding finding;
  for (const Kind& kind : kKinds) {
    if (textOf(object, "kind") == kind.name) finding.check = checkName(kind);
  }
  finding.message = textOf(object, "message") + "; fix: " + textOf(object, "fix");
  const llvm::json::Object* withoutLine = nullptr;
  const llvm::json::Array* places = object.getArray("places");
  const llvm::json::Array none;
  for (const llvm::json::Value& value : places != nullptr ? *places : none) {
    const llvm::json::Object* step = value.getAsObject();
    const writers::Place place = step != nullptr ? placeOf(*step) : writers::Place();
    if (place.path.empty()) {
      if (withoutLine == nullptr && step != nullptr && !textOf(*step, "module").empty()) withoutLine = step;
      continue;
    }
    if (finding.place.path.empty()) {
      finding.place = place;
      finding.function = textOf(*step, "function");
    } else {
      finding.notes.push_back({place, textOf(*step, "title") + " here"});
    }
  }
  // Without debug information, the place is the binary that holds the user's code.
  if (finding.place.path.empty()) {
    llvm::SmallString<128> binary(withoutLine != nullptr ? textOf(*withoutLine, "module") : textOf(object, "program"));
    std::ignore = llvm::sys::fs::make_absolute(binary);
    llvm::sys::path::remove_dots(binary);
    finding.place.path = binary.str();
    if (withoutLine != nullptr) finding.function = textOf(*withoutLine, "function");
  }
  return finding;
}

}  // namespace

writers::Report collectFindings(llvm::StringRef lines) {
  writers::Report result;
  result.tool = "tensorsan";
  result.version = TENSORSAN_VERSION;
  llvm::SmallString<128> root;
  if (!llvm::sys::fs::current_path(root)) result.root = root.str();
  for (const Kind& kind : kKinds) result.rules.push_back({checkName(kind), writers::Level::Error, kind.summary, ""});
  for (const llvm::StringRef line : llvm::split(lines, '\n')) {
    const auto value = llvm::expectedToOptional(llvm::json::parse(line));
    if (value && value->getAsObject() != nullptr) result.findings.push_back(findingOf(*value->getAsObject()));
  }
  std::ranges::sort(result.findings);
  result.findings.erase(llvm::unique(result.findings), result.findings.end());
  return result;
}

}  // namespace tensorsan
