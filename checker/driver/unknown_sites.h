// Under --fail-on=unknown an unknown site is a warning, so that baselines, NOLINT and --changed-since apply to it.
#pragma once

#include "checker/driver/unit.h"

namespace tensor_tidy::driver {

/// Adds a finding for each site that this source leaves unknown.
void warnOfUnknownSites(UnitReport& report);

/// Leaves one such finding for each site that is unknown still, once `sites` holds what all the sources found.
void settleUnknownSites(std::vector<report::Finding>& findings, const std::vector<report::Site>& sites);

}  // namespace tensor_tidy::driver
