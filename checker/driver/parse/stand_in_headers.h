// Headers that no -I can supply, since a compiler brings them or only a GPU build of LibTorch has them.
#pragma once

namespace clang {
class CompilerInvocation;
}

namespace tensor_tidy::driver {

/// They are searched last, so the real ones are used where they exist.
void addStandInHeaders(clang::CompilerInvocation& invocation);

}  // namespace tensor_tidy::driver
