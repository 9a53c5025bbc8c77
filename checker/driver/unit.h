// One source file with all that is needed to parse it, and what checking it yields.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "checker/analysis/options.h"
#include "checker/frontend/user_code.h"
#include "checker/ir/linkage.h"
#include "checker/report/site.h"

namespace tensor_tidy::driver {

struct IncludeFolder {
  /// In the order in which the compiler searches them.
  enum class Kind { Quote, Angled, System, After };
  Kind kind = Kind::Angled;
  std::string path;
  bool operator==(const IncludeFolder& other) const { return path == other.path; }
};

/// Each name with what follows it in its #define.
using Macros = std::map<std::string, std::string>;

enum class Gpu { None, Cuda, Hip };

/// The part of a compile command that changes what the source means. Paths are absolute.
struct Flags {
  std::vector<std::string> language;  ///< For Clang's driver. Only files that agree on these share a preamble.
  std::vector<IncludeFolder> folders;
  Macros macros;
  std::vector<std::string> forcedIncludes;
  Gpu gpu = Gpu::None;
  Macros predefined;  ///< The numbers that the compiler defines for these flags, such as _OPENMP.
  /// The source's folder and the include folders, each as the command spells it if that is another way.
  std::map<std::string, std::string> spellings;
};

/// When an include is looked for anywhere in the project, because the flags do not say where it is.
enum class ProjectSearch { Never, LastResort, First };

struct Unit {
  std::string file;
  std::string directory;  ///< Where the compiler would run.
  Flags flags;
  ProjectSearch search = ProjectSearch::Never;
  bool hasNoFlags = false;  ///< Neither a database nor the command line says how it is built.
  std::string projectRoot;
  AnalysisOptions analysis;
  std::map<std::string, std::string> overlay;  ///< Content that is read in place of these files'.
};

/// A unit's program, as it is kept for linking.
struct StoredProgram {
  std::string blob;  ///< Its name in the cache. Empty when the unit has nothing to link.
  Linkage linkage;
};

struct UnitReport {
  std::vector<report::Finding> findings;
  std::vector<report::Site> sites;
  std::vector<report::Note> gaps;
  std::vector<report::Note> harmlessGaps;  ///< Missing headers and compile errors that cost it no site.
  std::vector<std::string> files;          ///< The source, and the headers that it reaches outside the system's.
  bool usesTensors = true;
  std::vector<Library> missingLibraries;  ///< It includes these, and they were not found at all.
  std::vector<std::string> models;        ///< The paths that were tried for what it loads.
  std::vector<report::Note> compileErrors;
  bool wasAbandoned = false;  ///< After a crash or a time-out, which is its one gap.
  StoredProgram program;

  bool isIncomplete() const { return !gaps.empty() || !harmlessGaps.empty(); }
};

}  // namespace tensor_tidy::driver
