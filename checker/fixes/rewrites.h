// Words the remedies that change a variable or an expression. Each is empty unless every use keeps its meaning.
#pragma once

#include "checker/analysis/finding.h"

namespace tensor_tidy {

std::vector<Edit> cloneResult(const Remedy& remedy);
std::vector<Edit> makeVariableContiguous(const Remedy& remedy, const Function& function);
std::vector<Edit> ownShape(const Remedy& remedy, const Function& function);
std::vector<Edit> assignResult(const Remedy& remedy);

}  // namespace tensor_tidy
