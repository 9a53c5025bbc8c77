#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include "checker/report/spelling.h"
#include "checker/report/writers.h"

namespace tensor_tidy::report {
namespace {

constexpr llvm::StringLiteral kSpecialInMessage = "%\r\n";
constexpr llvm::StringLiteral kSpecialInProperty = "%\r\n:,";

std::string escape(std::string_view text, llvm::StringRef special) {
  std::string result;
  for (const char byte : validUtf8(text)) {
    result += special.contains(byte) ? "%" + llvm::toHex(llvm::StringRef(&byte, 1)) : std::string(1, byte);
  }
  return result;
}

/// GitHub annotates ten errors and ten warnings for a step. Of the rest, its log shows the message alone, so that
/// names the place and the check too.
void annotate(Level level, const Place& place, const std::string& title, const std::string& text,
              const std::string& root, llvm::raw_ostream& out) {
  out << "::" << spell(level) << ' ';
  if (!place.path.empty()) out << "file=" << escape(relativePath(place.path, root), kSpecialInProperty) << ',';
  if (place.line != 0) out << "line=" << place.line << ',';
  if (place.column != 0) out << "col=" << place.column << ',';
  out << "title=" << escape(title, kSpecialInProperty)
      << "::" << escape((place.path.empty() ? "" : spell(place, root) + ": ") + text, kSpecialInMessage) << '\n';
}

}  // namespace

void writeGitHub(const Report& report, llvm::raw_ostream& out) {
  for (Finding finding : report.findings) {
    finding.message += " [" + finding.check + "]";
    annotate(finding.level, finding.place, finding.check, messageWithNotes(finding, report.root), report.root, out);
  }
  const Level level = couldNotCheck(report) ? Level::Error : Level::Warning;
  for (const Note& gap : report.gaps) annotate(level, gap.place, "not fully analysed", gap.message, report.root, out);
}

}  // namespace tensor_tidy::report
