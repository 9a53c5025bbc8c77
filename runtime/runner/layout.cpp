#include "runtime/runner/layout.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/raw_ostream.h>

#include "runtime/core/protocol.h"

namespace tensorsan {

std::string supportPath(const std::string& name) {
  const std::string self = llvm::sys::fs::getMainExecutable("tensorsan", nullptr);
  const llvm::StringRef prefix = llvm::sys::path::parent_path(llvm::sys::path::parent_path(self));
  return prefix.str() + "/lib/tensorsan" + (name.empty() ? "" : "/") + name;
}

std::string compilerFlags() {
  const std::string flags[] = {
      "-fsanitize=address,undefined",
      // The libraries hide the type information that this check needs.
      "-fno-sanitize=vptr",
      "-fno-sanitize-recover=undefined",
      "-fno-omit-frame-pointer",
      // Optimised code keeps the types of inlined templates only in its debug information.
      "-g",
      "-I" + supportPath("include"),
      // Linker flags go through -Wl, so that one set serves for compiling too.
      "-Wno-unused-command-line-argument",
      "-Wl,-u,tensorsan_start,--wrap=__asan_memcpy,--wrap=__asan_memmove",
      "-Wl," + supportPath("link/libtensorsan_start.a"),
      "-Wl," + supportPath(kLinkFile),
      "-Wl,-rpath," + supportPath(""),
  };
  std::string text;
  llvm::raw_string_ostream out(text);
  for (const std::string& flag : flags) {
    if (!text.empty()) out << ' ';
    llvm::sys::printArg(out, flag, /*Quote=*/flag.find('\'') != std::string::npos);
  }
  return text;
}

}  // namespace tensorsan
