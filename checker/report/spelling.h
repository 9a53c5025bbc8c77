// How paths, places and users' text are spelt in every format.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checker/report/finding.h"

namespace tensor_tidy::report {

/// "error" or "warning".
const char* spell(Level level);

/// `path` relative to `root` if it lies below it, and otherwise unchanged.
std::string relativePath(std::string_view path, std::string_view root);

/// For services that refuse a finding with no file, as of a program without debug information: "." is the root.
std::string requiredPath(const Place& place, std::string_view root);

/// Valid UTF-8, for JSON: other bytes become U+FFFD.
std::string validUtf8(std::string_view text);

/// Safe on one line of a terminal or log: control characters read <U+001B>, and bytes that are not UTF-8 read <E9>.
std::string printable(std::string_view text);

/// "path:line:column", printable, without the parts that are unknown.
std::string spell(const Place& place, std::string_view root);

/// The message, then one line for each note.
std::string messageWithNotes(const Finding& finding, std::string_view root);

/// 32 hexadecimal digits.
std::string digest(std::string_view text);

/// One for each finding, unique in the report, and unchanged when lines move.
std::vector<std::string> fingerprints(const Report& report);

}  // namespace tensor_tidy::report
