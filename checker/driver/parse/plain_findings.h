// Turns the analysis's findings into plain data that outlives the AST, and applies NOLINT comments.
#pragma once

#include "checker/driver/unit.h"
#include "checker/frontend/check_unit.h"

namespace tensor_tidy::driver {

struct FunctionSpan {
  unsigned begin = 0;
  std::string name;
};

/// The user's functions, by file and by the offset of their ends.
using FunctionSpans = std::map<std::string, std::map<unsigned, FunctionSpan>>;

FunctionSpans functionSpansOf(clang::ASTContext& context);

/// Adds to the findings, sites and gaps of `report`.
void addPlainFindings(const UnitResult& result, const clang::SourceManager& sources, const clang::LangOptions& language,
                      const FunctionSpans& functions, UnitReport& report);

}  // namespace tensor_tidy::driver
