// Finds the sources through which a header is compiled.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace tensor_tidy::driver {

/// The sources below `root` that name one of `headers` in an #include, or name a header that does.
/// Only file names are compared, so it takes the preprocessor to tell which of them really reach one.
std::vector<std::string> possibleIncluders(const std::string& root, const std::set<std::string>& headers);

}  // namespace tensor_tidy::driver
