// The list of checks.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "checker/analysis/sites.h"

namespace tensor_tidy {

enum class Severity { Warning, Error };

struct CheckInfo {
  std::string_view name;
  Severity severity;
  std::string_view summary;
  std::optional<Property> property = {};  ///< What it finds wrong with a site.
  std::string_view warning = {};          ///< The check that stands in when the fault is latent.
};

std::span<const CheckInfo> allChecks();

/// Null when no check has that name.
const CheckInfo* findCheck(std::string_view name);

}  // namespace tensor_tidy
