// The TorchScript types that IValue's methods ask for, and that C++ values have.
#pragma once

#include "checker/ir/program.h"
#include "checker/torchscript/script.h"

namespace tensor_tidy::libtorch {

/// What a method such as isTensorList or toTensorVector asks for.
script::Type typeAskedBy(llvm::StringRef method);
script::Type typeOfCppValue(const Type& type);
/// Whether a value of the one type is of the other, when that is certain.
std::optional<bool> matches(const script::Type& actual, const script::Type& asked);
/// The calls that read a value of that type; empty when there is no one way.
std::string adviceFor(const script::Type& actual);
/// What IValue::tagKind returns.
std::optional<std::string> tagOf(script::Type::Kind kind);

}  // namespace tensor_tidy::libtorch
