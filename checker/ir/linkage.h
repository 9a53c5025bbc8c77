// What must be known of a unit to decide what to link with it, without reading its program.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace tensor_tidy {

/// A function that the unit calls and does not define.
struct Import {
  std::string usr;
  std::string name;  ///< As its definition spells it: `Detector::run` for a method, and `run` for any other.
  std::string declaredIn;
};

struct Linkage {
  std::vector<Import> imports;
  std::vector<std::size_t> wanted;  ///< The imports that the unit's own analysis would gain from.
  /// By USR, each function that other units can call, with the imports that it leads to.
  std::map<std::string, std::vector<std::size_t>> exports;
};

}  // namespace tensor_tidy
