#include "checker/report/line_hashes.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

#include <map>

#include "checker/report/spelling.h"

namespace tensor_tidy::report {

// A line's hash is a polynomial in the next 100 UTF-16 units of the file, without blanks and with LF endings.
// The file ends in 0xFFFF and then zeros. Lines of one hash are numbered.
std::vector<std::string> lineHashes(std::string_view bytes) {
  constexpr size_t kWindow = 100;
  constexpr std::uint64_t kBase = 37;
  llvm::SmallVector<llvm::UTF16> units;
  llvm::convertUTF8ToUTF16String(validUtf8(bytes), units);
  std::vector<llvm::UTF16> kept;
  std::vector<size_t> starts = {0};
  llvm::UTF16 previous = 0;
  for (const llvm::UTF16 unit : units) {
    const bool followsReturn = std::exchange(previous, unit) == '\r';
    if (unit == ' ' || unit == '\t' || (unit == '\n' && followsReturn)) continue;
    kept.push_back(unit == '\r' ? '\n' : unit);
    if (kept.back() == '\n') starts.push_back(kept.size());
  }
  kept.push_back(0xFFFF);
  kept.resize(kept.size() + kWindow);

  std::vector<std::string> hashes;
  std::map<std::uint64_t, unsigned> occurrences;
  for (const size_t start : starts) {
    std::uint64_t hash = 0;
    for (const llvm::UTF16 unit : llvm::ArrayRef(kept).slice(start, kWindow)) hash = hash * kBase + unit;
    hashes.push_back(llvm::utohexstr(hash, /*LowerCase=*/true) + ":" + std::to_string(++occurrences[hash]));
  }
  return hashes;
}

}  // namespace tensor_tidy::report
