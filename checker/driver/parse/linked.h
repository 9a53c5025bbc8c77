// Keeps a unit's program after its parse, and later checks it with others linked in. That needs no Clang tree.
#pragma once

#include "checker/driver/parse/jobs.h"
#include "checker/driver/parse/plain_findings.h"

namespace tensor_tidy::driver {

/// `inputs` are the files that the parse read.
StoredProgram storeProgram(const UnitResult& result, const FunctionSpans& functions, const std::vector<Input>& inputs,
                           const Store& store);

/// `blobs` names the unit's own program first. The outcome depends only on the blobs, and on the models that it lists.
llvm::Expected<Outcome> analyseLinked(const Unit& unit, const std::vector<std::string>& blobs, const Store& store);

}  // namespace tensor_tidy::driver
