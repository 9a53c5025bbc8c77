#include "checker/driver/gap_summary.h"

#include "checker/driver/output.h"
#include "checker/driver/sort_stably.h"
#include "checker/report/spelling.h"

namespace tensor_tidy::driver {
namespace {

using GapsByFile = std::map<std::string, std::vector<report::Note>>;

constexpr size_t kMostCausesShown = 20;

std::string spellGap(const report::Note& gap, const CommandLine& arguments) {
  return report::spell(gap.place, arguments.workingFolder) + ": " + report::printable(gap.message);
}

llvm::StringRef remedyFor(llvm::StringRef cause) {
  if (cause.starts_with("cannot find the header"))
    return "; name its folder with --extra-arg=-IDIR, or a build with -p DIR";
  return cause.contains("does not compile") ? "; give the build's flags with -p DIR, or after --" : "";
}

/// A file's first gap is the likely cause of its others.
void printCauses(const GapsByFile& files, const CommandLine& arguments, llvm::raw_ostream& out) {
  std::map<std::string, std::vector<const GapsByFile::value_type*>> byCause;
  for (const auto& file : files)
    byCause[llvm::StringRef(file.second.front().message).split(" (and ").first.str()].push_back(&file);
  const auto groups = llvm::make_second_range(byCause);
  std::vector causes(groups.begin(), groups.end());
  sortStably(causes, [](const auto& ofCause) { return -std::ssize(ofCause); });
  for (const auto& ofCause : llvm::ArrayRef(causes).take_front(kMostCausesShown)) {
    const auto& [file, gaps] = *ofCause.front();
    out << "  " << spellGap(gaps.front(), arguments);
    if (ofCause.size() > 1 || gaps.front().place.path != file) {
      out << ", in " << report::spell({.path = file, .sourceLine = ""}, arguments.workingFolder);
      if (ofCause.size() > 1) out << " and " << ofCause.size() - 1 << " more";
    }
    out << remedyFor(gaps.front().message) << '\n';
  }
  if (causes.size() > kMostCausesShown)
    out << "  and " << counted(causes.size() - kMostCausesShown, "more cause") << ", which --verbose lists\n";
}

void printFiles(const GapsByFile& files, const CommandLine& arguments, llvm::raw_ostream& out) {
  for (const auto& [file, gaps] : files) {
    out << "  " << report::spell({.path = file, .sourceLine = ""}, arguments.workingFolder) << '\n';
    for (const report::Note& gap : gaps) out << "    " << spellGap(gap, arguments) << '\n';
  }
}

}  // namespace

void printGaps(const GateResult& result, const CommandLine& arguments, llvm::raw_ostream& out) {
  if (!result.harmlessGaps.empty() && !arguments.quiet) {
    out << "tensor-tidy: " << counted(result.harmlessGaps.size(), "file")
        << " with missing headers or compile errors, none of them at a site"
        << (arguments.verbose ? ":\n" : "; --verbose lists them\n");
    if (arguments.verbose) printFiles(result.harmlessGaps, arguments, out);
  }
  if (result.gaps.empty()) return;
  out << "tensor-tidy: " << counted(result.gaps.size(), "file") << " not fully analysed:\n";
  (arguments.verbose ? printFiles : printCauses)(result.gaps, arguments, out);
  if (!arguments.allowIncomplete && result.failures.empty())
    out << "tensor-tidy: --allow-incomplete accepts these gaps\n";
}

}  // namespace tensor_tidy::driver
