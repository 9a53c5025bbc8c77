#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>

#include "checker/report/files.h"
#include "checker/report/line_hashes.h"
#include "checker/report/spelling.h"
#include "checker/report/writers.h"

namespace tensor_tidy::report {
namespace {

using llvm::json::Array;
using llvm::json::Object;

std::string percentEncoded(llvm::StringRef path) {
  std::string uri;
  for (const char byte : path) {
    const bool plain = llvm::isAlnum(byte) || llvm::StringRef("/-._~").contains(byte);
    uri += plain ? std::string(1, byte) : "%" + llvm::toHex(llvm::StringRef(&byte, 1));
  }
  return uri;
}

Object artifact(const Place& place, const std::string& root) {
  const std::string relative = requiredPath(place, root);
  if (relative.starts_with('/')) return Object{{"uri", "file://" + percentEncoded(relative)}};
  return Object{{"uri", percentEncoded(relative)}, {"uriBaseId", "%SRCROOT%"}};
}

/// SARIF reads braces as placeholders, and "[text](target)" as a link.
Object message(std::string_view text) {
  const bool looksLikeLink = text.find("](") != std::string_view::npos;
  std::string escaped;
  for (const char byte : validUtf8(text)) {
    if (byte == '{' || byte == '}') escaped += byte;
    if (looksLikeLink && (byte == '[' || byte == ']')) escaped += '\\';
    escaped += byte;
  }
  return Object{{"text", std::move(escaped)}};
}

unsigned codePointColumn(const Place& place, unsigned byteColumn) {
  const std::string_view before = std::string_view(place.sourceLine).substr(0, byteColumn - 1);
  if (!llvm::json::isUTF8(before)) return byteColumn;
  return byteColumn - std::ranges::count_if(before, [](char byte) { return (byte & 0xC0) == 0x80; });
}

Object location(const Place& place, const std::string& root) {
  Object physical{{"artifactLocation", artifact(place, root)}};
  if (place.line != 0) {
    Object region{{"startLine", place.line}};
    if (place.column != 0) region["startColumn"] = codePointColumn(place, place.column);
    if (place.endColumn > place.column) region["endColumn"] = codePointColumn(place, place.endColumn);
    physical["region"] = std::move(region);
  }
  return Object{{"physicalLocation", std::move(physical)}};
}

Object step(const Place& place, std::string_view text, const std::string& root) {
  Object where = location(place, root);
  where["message"] = message(text);
  return Object{{"location", std::move(where)}};
}

/// Findings come sorted, so each file is read once.
class LineHashes {
 public:
  std::optional<std::string> at(const Place& place) {
    if (place.path != path_) {
      path_ = place.path;
      const std::optional<std::string> bytes = llvm::expectedToOptional(readBytes(path_));
      hashes_ = bytes ? lineHashes(*bytes) : std::vector<std::string>();
    }
    return place.line == 0 || place.line > hashes_.size() ? std::nullopt : std::optional(hashes_[place.line - 1]);
  }

 private:
  std::string path_;
  std::vector<std::string> hashes_;
};

Object result(const Finding& finding, const std::string& fingerprint, LineHashes& lines, const std::string& root) {
  Object result{
      {"ruleId", finding.check},
      {"level", spell(finding.level)},
      {"message", message(finding.message)},
      {"locations", Array{location(finding.place, root)}},
      {"partialFingerprints", Object{{"primaryLocationLineHash", lines.at(finding.place).value_or(fingerprint)},
                                     {"tensorTidyFinding/v1", fingerprint}}}};
  if (finding.notes.empty()) return result;
  Array steps;
  for (const Note& note : finding.notes) {
    // GitHub rejects a step with no file.
    steps.push_back(step(note.place.path.empty() ? finding.place : note.place, note.message, root));
  }
  steps.push_back(step(finding.place, finding.message, root));
  result["codeFlows"] = Array{Object{{"threadFlows", Array{Object{{"locations", std::move(steps)}}}}}};
  return result;
}

/// A result of any kind but "fail" has no level. The failure at a faulty site is the finding's to state.
Object result(const Site& site, const std::string& root) {
  constexpr auto kWords = std::to_array({"unknown", "proved", "unknown", "faulty"});
  Object verdicts;
  for (const Verdict& verdict : site.verdicts) {
    Object entry{{"verdict", kWords[static_cast<std::size_t>(verdict.kind)]}};
    if (!verdict.reason.empty()) entry["reason"] = validUtf8(verdict.reason);
    verdicts[nameOf(verdict.property)] = std::move(entry);
  }
  const Verdict::Kind status = statusOf(site);
  return Object{{"ruleId", kSiteRule},
                {"kind", status == Verdict::Kind::Proved    ? "pass"
                         : status == Verdict::Kind::Unknown ? "open"
                                                            : "informational"},
                {"level", "none"},
                {"message", message(describe(site))},
                {"locations", Array{location(site.place, root)}},
                {"properties", std::move(verdicts)}};
}

Object descriptor(const Rule& rule) {
  const std::string& help = rule.help.empty() ? rule.summary : rule.help;
  return Object{{"id", rule.name},
                {"shortDescription", Object{{"text", rule.summary}}},
                {"fullDescription", Object{{"text", rule.summary + "."}}},
                {"help", Object{{"text", help}, {"markdown", help}}},
                {"defaultConfiguration", Object{{"level", spell(rule.level)}}}};
}

void writeInvocation(const Report& report, llvm::json::OStream& json) {
  // GitHub takes no results from a run that did not succeed.
  json.attribute("executionSuccessful", !couldNotCheck(report));
  const Level level = couldNotCheck(report) ? Level::Error : Level::Warning;
  json.attributeArray("toolExecutionNotifications", [&] {
    for (const Note& gap : report.gaps) {
      json.value(Object{{"level", spell(level)},
                        {"message", message(gap.message)},
                        {"locations", Array{location(gap.place, report.root)}}});
    }
  });
}

/// One result at a time: a tree of them all would take gigabytes.
void writeRun(const Report& report, llvm::ArrayRef<Site> sites, llvm::json::OStream& json) {
  Array rules;
  for (const Rule& rule : report.rules) rules.push_back(descriptor(rule));
  Object driver{{"name", report.tool}, {"version", report.version}, {"rules", std::move(rules)}};
  json.attribute("tool", Object{{"driver", std::move(driver)}});
  json.attribute("columnKind", "unicodeCodePoints");
  json.attributeArray("invocations", [&] { json.object([&] { writeInvocation(report, json); }); });
  json.attributeArray("results", [&] {
    LineHashes lines;
    const std::vector<std::string> identities = fingerprints(report);
    for (const auto& [finding, fingerprint] : llvm::zip(report.findings, identities)) {
      json.value(result(finding, fingerprint, lines, report.root));
    }
    for (const Site& site : sites) json.value(result(site, report.root));
  });
}

}  // namespace

void writeSarif(const Report& report, llvm::raw_ostream& out, llvm::ArrayRef<Site> sites) {
  llvm::json::OStream json(out, 2);
  json.object([&] {
    json.attribute("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    json.attribute("version", "2.1.0");
    json.attributeArray("runs", [&] { json.object([&] { writeRun(report, sites, json); }); });
  });
  out << '\n';
}

}  // namespace tensor_tidy::report
