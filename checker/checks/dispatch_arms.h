// A dispatch macro writes its lambda, or instantiates a template, once for each dtype.
#pragma once

#include "checker/analysis/analyse.h"

namespace tensor_tidy {

/// Each copy is also run by itself, where nothing shows that it is an arm. So a fault of some copies only, which their
/// callers find latent, becomes latent there too. A fault of every copy stays an error.
void markLatentArms(std::vector<Run>& runs);

}  // namespace tensor_tidy
