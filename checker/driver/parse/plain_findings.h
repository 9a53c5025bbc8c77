// Turns the analysis's findings into plain data that outlives the AST, and applies NOLINT comments.
#pragma once

#include "checker/driver/unit.h"
#include "checker/frontend/check_unit.h"

namespace tensor_tidy::driver {

/// Adds to the findings, sites and gaps of `report`.
void addPlainFindings(const UnitResult& result, clang::ASTContext& context, UnitReport& report);

}  // namespace tensor_tidy::driver
