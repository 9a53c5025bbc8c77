#include "checker/checks/registry.h"

#include <algorithm>
#include <array>

namespace tensor_tidy {
namespace {

constexpr auto kChecks = std::to_array<CheckInfo>({
    {"tensor-dtype-mismatch", Severity::Error, "Memory is read as another element type", Property::Dtype,
     "tensor-unchecked-dtype"},
    {"tensor-buffer-overrun", Severity::Error, "A shape, strides or byte count needs more than the buffer holds",
     Property::Size, "tensor-unchecked-shape"},
    {"tensor-dangling-buffer", Severity::Error, "A tensor, Mat or pointer outlives its memory", Property::Lifetime,
     "tensor-unchecked-lifetime"},
    {"tensor-dangling-shape", Severity::Error, "An IntArrayRef outlives its storage"},
    {"tensor-overwritten-buffer", Severity::Error, "Separate samples all borrow one refilled buffer",
     Property::Lifetime, "tensor-unchecked-lifetime"},
    {"tensor-layout-mismatch", Severity::Error, "Memory is read in another order than it is laid out",
     Property::Layout},
    {"tensor-device-mismatch", Severity::Error, "Host and device memory are confused", Property::Device},
    {"tensor-bad-deleter", Severity::Error, "A deleter does not match the allocation or its owner", Property::Lifetime,
     "tensor-unchecked-lifetime"},
    {"tensor-readonly-write", Severity::Error, "An in-place operation writes to const memory"},
    {"tensor-ivalue-mismatch", Severity::Error, "An IValue is converted or indexed as what it is not", Property::Kind,
     "tensor-unchecked-ivalue"},
    {"tensor-model-input", Severity::Error, "A model gets an input that it cannot take", Property::Dtype},
    {"tensor-mask-operator", Severity::Error, "A bitwise operator is applied to something that is no mask"},
    {"tensor-discarded-result", Severity::Error, "An out-of-place operation is used as if in place"},
    {"tensor-unchecked-dtype", Severity::Warning, "from_blob names no dtype over memory of unknown type",
     Property::Dtype},
    {"tensor-unchecked-lifetime", Severity::Warning, "A borrowed tensor is kept with no visible owner",
     Property::Lifetime},
    {"tensor-unchecked-shape", Severity::Warning, "A fixed shape covers an image whose size nothing fixes",
     Property::Size},
    {"tensor-unchecked-ivalue", Severity::Warning, "An unknown model's result is converted with no kind test",
     Property::Kind},
});

}  // namespace

std::span<const CheckInfo> allChecks() { return kChecks; }

const CheckInfo* findCheck(std::string_view name) {
  const auto* found = std::ranges::find(kChecks, name, &CheckInfo::name);
  return found == kChecks.end() ? nullptr : found;
}

}  // namespace tensor_tidy
