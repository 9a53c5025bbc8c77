// GitHub code scanning's identity for a line, which its upload action computes too and compares with ours.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tensor_tidy::report {

/// The primaryLocationLineHash of each line of a file.
std::vector<std::string> lineHashes(std::string_view bytes);

}  // namespace tensor_tidy::report
