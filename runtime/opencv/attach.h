// Finds which OpenCV this process has, and describes the memory that it allocates for Mats.
#pragma once

#include "runtime/core/memory_facts.h"
#include "runtime/opencv/mat.h"

#define TENSORSAN_EXTERNAL_CONSTRUCTOR "EiiiPvm"

namespace tensorsan::opencv {

/// 4 or 5. Zero if this OpenCV cannot be watched, which has then been said and fails the run.
int majorVersion();

/// Nothing for an empty Mat, and while hooks are to check nothing.
std::optional<View> readMat(const void* mat);

inline bool isExternal(const void* mat) { return fieldsOf(mat, majorVersion()).shared == nullptr; }

/// Adds the headers that this thread made lately over `address`.
void findHeaders(uintptr_t address, const Block* block, Owners& owners);

}  // namespace tensorsan::opencv
