// Checks a new view against the memory under it, and reports what contradicts.
#pragma once

#include <string>

#include "runtime/core/memory_facts.h"
#include "runtime/core/report.h"

namespace tensorsan {

/// The bytes of `view` lie in the memory. Reports a null pointer, an overrun and an unmapped range.
/// Returns false after a report.
bool checkBounds(const View& view, const MemoryFacts& facts, TitledStack where);

/// What is known of a view besides its memory.
struct Evidence {
  ElementType pointer = {};  ///< What the program's pointer pointed to.
  bool hasValues = true;     ///< False for memory that is about to be overwritten.
};

/// Whether anything declares the element type of the memory. Bytes declare nothing about a wider view.
bool knowsType(const View& view, const MemoryFacts& facts, ElementType pointer);

/// The element type is the memory's. Returns false after a report.
bool checkType(const View& view, const MemoryFacts& facts, Evidence evidence, TitledStack where);

/// The shape and strides are those of the memory's earlier views. Returns false after a report.
bool checkLayout(const View& view, const MemoryFacts& facts, Evidence evidence, TitledStack where);

bool checkAlignment(const View& view, TitledStack where);

/// For a list of sizes that is being read after its storage died.
void reportDanglingShape();

/// "the CV_8UC3 640x480 Mat", "the heap block".
std::string spellMemory(const MemoryFacts& facts);

}  // namespace tensorsan
