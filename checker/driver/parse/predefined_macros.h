// Shows the user's code the macros that its real compiler defines, such as _OPENMP and __CUDACC__.
// Libraries do not see them: they would call on built-ins and headers that only that compiler has.
#pragma once

#include "checker/driver/unit.h"

namespace clang {
class Preprocessor;
}

namespace tensor_tidy::driver {

void predefineInUserCode(clang::Preprocessor& preprocessor, const Flags& flags);

}  // namespace tensor_tidy::driver
