#include "testcases/harness/sites.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Regex.h>

#include "checker/checks/registry.h"

namespace tensor_tidy::cases {
namespace {

/// The verdicts that the sites of one line give to those properties.
std::set<std::string> verdictsOn(std::string_view file, unsigned line, const Alternatives& properties,
                                 const std::vector<Site>& sites) {
  std::set<std::string> verdicts;
  for (const Site& site : sites) {
    if (site.file != file || site.line != line) continue;
    for (const auto& [property, verdict] : site.verdicts) {
      if (properties.contains("all") || properties.contains(property)) verdicts.insert(verdict);
    }
  }
  return verdicts;
}

}  // namespace

std::vector<Site> readSites(std::string_view output) {
  static const llvm::Regex remark("^(.+):([0-9]+):[0-9]+: remark: (.*)$");
  static const llvm::Regex verdict("[:;] ([a-z]+) (proved|faulty|unknown)");
  std::vector<Site> sites;
  for (const llvm::StringRef line : llvm::split(output, '\n')) {
    llvm::SmallVector<llvm::StringRef, 4> match;
    if (!remark.match(line, &match)) continue;
    Site& site = sites.emplace_back(Site{match[1].str(), 0, {}, match[3].str()});
    llvm::to_integer(match[2], site.line);
    for (llvm::StringRef rest = site.remark; verdict.match(rest, &match);
         rest = rest.substr(match[0].end() - rest.begin()))
      site.verdicts.emplace(match[1], match[2]);
  }
  return sites;
}

std::string siteDifferences(std::string_view file, const Expectation& expectation, const std::vector<Site>& sites) {
  std::string differences;
  const std::set<std::string> proved{"proved"};
  for (const Claim& claim : expectation.claims) {
    const std::set<std::string> verdicts = verdictsOn(file, claim.line, claim.properties, sites);
    // One proved site may feed an unknown one on the same line.
    if (claim.verdict == "proved" ? verdicts == proved : verdicts.contains("unknown")) continue;
    differences += llvm::formatv("{0}:{1}: missing {2} [{3}]:", file, claim.line, claim.verdict,
                                 llvm::join(claim.properties, ", "));
    for (const Site& site : sites) differences += site.file == file && site.line == claim.line ? " " + site.remark : "";
    differences += '\n';
  }
  for (const Marker& marker : expectation.markers) {
    Alternatives properties;
    for (const std::string& name : marker.checks) {
      const CheckInfo* check = findCheck(name);
      if (check != nullptr && check->property) properties.insert(nameOf(*check->property).str());
    }
    if (verdictsOn(file, marker.line, properties, sites) == proved)
      differences += llvm::formatv("{0}:{1}: extra proof of {2}\n", file, marker.line, llvm::join(properties, ", "));
  }
  return differences;
}

}  // namespace tensor_tidy::cases
