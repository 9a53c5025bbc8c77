#include <llvm/Support/Format.h>
#include <llvm/Support/Unicode.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

#include "checker/report/spelling.h"
#include "checker/report/writers.h"

namespace tensor_tidy::report {
namespace {

using Colour = llvm::raw_ostream::Colors;

/// Longer lines are generated code, which would bury the message.
constexpr size_t kLongestExcerpt = 1000;

std::string shown(std::string_view source) {
  std::string expanded;
  for (const char byte : source) expanded.append(byte == '\t' ? 4 : 1, byte == '\t' ? ' ' : byte);
  return printable(expanded);
}

unsigned widthOf(std::string_view source) { return std::max(0, llvm::sys::unicode::columnWidthUTF8(shown(source))); }

void writeExcerpt(const Place& place, llvm::raw_ostream& out) {
  const std::string_view source = place.sourceLine;
  if (source.empty() || source.size() > kLongestExcerpt) return;
  const unsigned gutter = std::max<unsigned>(5, std::to_string(place.line).size());
  out << llvm::format_decimal(place.line, gutter) << " | " << shown(source) << '\n';
  if (place.column == 0 || place.column > source.size() + 1) return;
  const unsigned length = place.endColumn > place.column ? place.endColumn - place.column : 1;
  out.indent(gutter) << " | ";
  out.indent(widthOf(source.substr(0, place.column - 1)));
  out.changeColor(Colour::GREEN, /*Bold=*/true);
  out << '^' << std::string(std::max(1U, widthOf(source.substr(place.column - 1, length))) - 1, '~');
  out.resetColor() << '\n';
}

void writeMessage(const Place& place, const std::string& root, const char* label, Colour colour,
                  const std::string& message, llvm::raw_ostream& out) {
  out.changeColor(Colour::SAVEDCOLOR, /*Bold=*/true);
  if (!place.path.empty()) out << spell(place, root) << ": ";
  out.changeColor(colour, /*Bold=*/true) << label << ": ";
  out.resetColor() << printable(message) << '\n';
  writeExcerpt(place, out);
}

}  // namespace

void writeText(const Report& report, llvm::raw_ostream& out, llvm::ArrayRef<Site> sites) {
  for (const Site& site : sites) {
    Place withoutExcerpt = site.place;
    withoutExcerpt.sourceLine.clear();
    writeMessage(withoutExcerpt, report.root, "remark", Colour::BLUE, describe(site), out);
  }
  for (const Finding& finding : report.findings) {
    const Colour colour = finding.level == Level::Error ? Colour::RED : Colour::MAGENTA;
    writeMessage(finding.place, report.root, spell(finding.level), colour, finding.message + " [" + finding.check + "]",
                 out);
    for (const Note& note : finding.notes)
      writeMessage(note.place, report.root, "note", Colour::CYAN, note.message, out);
  }
}

}  // namespace tensor_tidy::report
