#include "checker/driver/parse/preludes.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/FormatVariadic.h>

#include <array>
#include <set>

#include "checker/frontend/user_code.h"

namespace tensor_tidy::driver {
namespace {

/// Headers that older libraries or MSVC's brought along, each with the words that show a need for it.
constexpr auto kHeadersOnceImplied = std::to_array<std::pair<llvm::StringLiteral, llvm::StringLiteral>>({
    {"cstring", "strcmp( strcpy( strlen( memcpy( memset("},
    {"fstream", "ifstream ofstream"},
    {"iomanip", "setprecision( setw("},
    {"opencv2/imgproc/imgproc_c.h",
     "CV_BGR CV_RGB2 CV_RGBA2 CV_GRAY2 CV_INTER_ CV_THRESH_ CV_RETR_ CV_FONT_ CV_FILLED"},
    {"opencv2/imgcodecs/legacy/constants_c.h", "CV_LOAD_IMAGE_ CV_IMWRITE_"},
    {"opencv2/videoio/legacy/constants_c.h", "CV_CAP_PROP_"},
    {"opencv2/highgui/highgui_c.h", "CV_WINDOW_"},
});

bool isWordCharacter(char character) { return llvm::isAlnum(character) || character == '_'; }

bool isExportMacro(llvm::StringRef word) {
  return word.upper() == word && (word.ends_with("_EXPORT") || word.ends_with("_API") || word.contains("_EXPORT_")) &&
         !word.ends_with("_H") && !word.ends_with("_");
}

/// What follows the name in its #define, or null. `rest` is the text after the word.
const char* definitionOf(llvm::StringRef word, llvm::StringRef rest) {
  const bool isLabel = rest.starts_with(":") && !rest.starts_with("::");
  if (isLabel && word == "slots") return "";
  if (isLabel && word == "signals") return " public";
  if (word.size() < 4 || !llvm::isUpper(word[0]) || llvm::isLower(word[1])) return nullptr;
  if (rest.starts_with("(")) {
    return llvm::StringSwitch<const char*>(word)
        .Cases({"TEST", "TEST_F", "TEST_P", "TEST_CASE", "SCENARIO", "BOOST_AUTO_TEST_CASE"},
               "(...) void __tensor_tidy_join(__tensor_tidy_test, __COUNTER__)()")
        .Cases({"SECTION", "SUBCASE", "GIVEN", "WHEN", "THEN"}, "(...) if (true)")
        .Cases({"PYBIND11_MODULE", "NB_MODULE"},
               "(name, module, ...) void __tensor_tidy_module(__tensor_tidy_unknown<0>& module)")
        .Cases({"Q_PROPERTY", "Q_ENUM", "Q_DECLARE_METATYPE", "Q_DISABLE_COPY", "Q_INTERFACES"}, "(...)")
        .Default(nullptr);
  }
  return isExportMacro(word) ||
                 llvm::is_contained({"Q_OBJECT", "Q_GADGET", "Q_INVOKABLE", "Q_EMIT", "Q_DECL_OVERRIDE",
                                     "QT_BEGIN_NAMESPACE", "QT_END_NAMESPACE", "WINAPI", "APIENTRY", "CALLBACK",
                                     "STDCALL", "JNIEXPORT", "JNICALL", "EIGEN_MAKE_ALIGNED_OPERATOR_NEW"},
                                    word)
             ? ""
             : nullptr;
}

}  // namespace

std::string cudaPrelude() {
  // A preamble may hold it already.
  return R"(
#ifndef __tensor_tidy_cuda
#define __tensor_tidy_cuda
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __forceinline__ inline
#define __launch_bounds__(...)
#if __has_include(<cuda_runtime.h>)
#include <cuda_runtime.h>
#include <device_launch_parameters.h>
#else
struct dim3 {
  unsigned x, y, z;
  __host__ __device__ dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1);
};
extern const dim3 threadIdx, blockIdx, blockDim, gridDim;
extern const int warpSize;
#endif
#include <math.h>
#include <stdlib.h>
#include <string.h>
#define __tensor_tidy_extremes(A, B) decltype((A)0 + (B)0) min(A, B), max(A, B);
#define __tensor_tidy_mixed_extremes(A, B)                    \
  __tensor_tidy_extremes(A, A) __tensor_tidy_extremes(A, B) \
  __tensor_tidy_extremes(B, A) __tensor_tidy_extremes(B, B)
__tensor_tidy_mixed_extremes(int, unsigned)
__tensor_tidy_mixed_extremes(long, unsigned long)
__tensor_tidy_mixed_extremes(long long, unsigned long long)
__tensor_tidy_mixed_extremes(float, double)
extern "C" float rsqrtf(float) noexcept;
extern "C" double rsqrt(double) noexcept;
extern "C" int cudaConfigureCall(...);
#endif
)";
}

std::string unknownTypePrelude() {
  // Just enough for casts and range-based loops, which Clang drops whole when they do not compile.
  return llvm::formatv(R"(
template <int> struct {0} {{
  {0}();
  template <class... Arguments> explicit {0}(Arguments&&...);
  template <class Other> explicit operator Other() const;
  {0}* begin() const;
  {0}* end() const;
};
)",
                       kUnknownTypeTemplate);
}

std::string standInMacros(llvm::ArrayRef<llvm::StringRef> texts, llvm::function_ref<bool(llvm::StringRef)> isDefined) {
  std::string prelude =
      "#define __tensor_tidy_paste(a, b) a##b\n#define __tensor_tidy_join(a, b) __tensor_tidy_paste(a, b)\n";
  // Projects that hide Qt's keywords from LibTorch put them back in terms of these.
  prelude += "#define Q_SLOTS\n#define Q_SIGNALS public\n";
  std::set<llvm::StringRef> seen;
  for (const llvm::StringRef text : texts) {
    for (llvm::StringRef line : llvm::split(text, '\n')) {
      if (line.ltrim().starts_with("#")) continue;
      while (!(line = line.drop_until(isWordCharacter)).empty()) {
        const llvm::StringRef word = line.take_while(isWordCharacter);
        line = line.drop_front(word.size());
        const char* definition = definitionOf(word, line.ltrim());
        if (definition != nullptr && seen.insert(word).second && !isDefined(word)) {
          prelude += llvm::formatv("#ifndef {0}\n#define {0}{1}\n#endif\n", word, definition);
        }
      }
    }
  }
  return prelude;
}

std::string forgottenIncludes(llvm::ArrayRef<llvm::StringRef> texts) {
  const auto appears = [&](const llvm::Twine& phrase) {
    return llvm::any_of(texts, [wanted = phrase.str()](llvm::StringRef text) { return text.contains(wanted); });
  };
  std::string prelude;
  const auto include = [&](llvm::StringRef name) {
    if (!appears("<" + name + ">"))
      prelude += llvm::formatv("#if __has_include(<{0}>)\n#include <{0}>\n#endif\n", name);
  };
  for (const llvm::StringRef name : {"optional", "variant", "string_view", "filesystem", "span", "regex", "future",
                                     "queue", "stack", "deque", "list", "thread", "mutex", "chrono"}) {
    const bool isUsed =
        appears("std::" + name + "<") || appears("std::" + name + " ") || appears("std::" + name + "::");
    if (isUsed) include(name);
  }
  for (const auto& [header, uses] : kHeadersOnceImplied) {
    if (llvm::any_of(llvm::split(uses, ' '), appears)) include(header);
  }
  return prelude;
}

}  // namespace tensor_tidy::driver
