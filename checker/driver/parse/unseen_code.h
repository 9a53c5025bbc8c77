// Whether a unit that does not compile has had its tensor code looked at all the same.
#pragma once

#include "checker/driver/parse/compiler.h"
#include "checker/frontend/check_unit.h"

namespace tensor_tidy::driver {

/// The sites that Clang dropped, as opposed to those that an #if left out.
std::vector<clang::SourceLocation> droppedSites(const UnitResult& result, const Observations& seen);

/// Whether a tensor library's header is missing, or the code names a library that no header declared.
bool lacksTensorLibrary(const Observations& seen, const clang::ASTContext& context);

}  // namespace tensor_tidy::driver
