// Runs seeded random chains of operators on the real LibTorch, and compares what it does with what the checker
// predicts.
#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Regex.h>

#include <cstdlib>
#include <map>
#include <numeric>
#include <random>
#include <sstream>

#include "testcases/harness/settings.h"

namespace tensor_tidy::cases {
namespace {

constexpr int kChains = 400;
constexpr int kMaxSteps = 4;
/// A checker that predicts nothing is never wrong, so it must also know most answers.
constexpr double kLeastShareKnown = 0.85;

class ChainMaker {
 public:
  explicit ChainMaker(unsigned seed) : random_(seed) {}

  /// An expression in `t`.
  std::string chain() {
    rank_ = 4;
    std::string text = "t";
    for (int steps = pick(1, kMaxSteps); steps > 0; --steps) text = step(text);
    return text;
  }

  /// The element type of the buffer, and the arguments of from_blob after the pointer.
  std::pair<std::string, std::string> start() {
    const std::string shape = oneOf({"{2, 3, 4, 5}", "{1, 3, 4, 5}", "{1, 4, 5, 3}", "{2, 1, 4, 1}"});
    const int type = pick(0, 3);
    return {std::array{"float", "double", "uint8_t", "int64_t"}[type],
            shape + ", " + std::array{"at::kFloat", "at::kDouble", "at::kByte", "at::kLong"}[type]};
  }

 private:
  int pick(int low, int high) { return std::uniform_int_distribution(low, high)(random_); }
  std::string oneOf(const std::vector<std::string>& choices) {
    return choices[pick(0, static_cast<int>(choices.size()) - 1)];
  }
  std::string dim() { return std::to_string(pick(0, rank_ - 1)); }

  std::string permutation() {
    std::vector<int> dims(rank_);
    std::iota(dims.begin(), dims.end(), 0);
    std::shuffle(dims.begin(), dims.end(), random_);
    return llvm::formatv("{{{0:$[, ]}}", llvm::make_range(dims.begin(), dims.end()));
  }

  /// The first part of a split, or a view with other strides.
  std::string view() {
    const std::string along = dim();
    switch (pick(0, 3)) {
      case 0:
        return oneOf({".split(2, " + along + ")[0]", ".chunk(1, " + along + ")[0]",
                      ".tensor_split(1, " + along + ")[0]", ".tensor_split(2, " + along + ")[0]", ".numpy_T()"});
      case 1:
        ++rank_;
        return oneOf({".unfold(" + along + ", 1, 2)", ".unfold(" + along + ", 2, 1)", ".unfold(" + along + ", 2, 2)"});
      case 2:
        ++rank_;
        return ".unflatten(" + along + oneOf({", {1, -1})", ", {-1, 1})"});
      default:
        rank_ = pick(1, 2);
        return rank_ == 1 ? oneOf({".ravel()", ".as_strided({4}, {2}).split_with_sizes({1, 3})[1]"})
                          : oneOf({".as_strided({2, 2}, {2, 1})", ".as_strided({2, 2}, {1, 2})"});
    }
  }

  /// Operators that choose among the elements, or keep them all.
  std::string choice(const std::string& text) {
    const std::string along = dim();
    const std::string positions =
        llvm::formatv("at::zeros({{{0}}, at::kLong)", llvm::join(std::vector<std::string>(rank_, "1"), ", "));
    return oneOf({"std::get<0>(" + text + ".topk(1, " + along + "))",
                  "std::get<1>(" + text + ".topk(1, " + along + "))",
                  text + ".gather(" + along + ", " + positions + ")",
                  text + ".index_select(" + along + ", at::zeros({2}, at::kLong))",
                  "at::where(" + text + " > 1, " + oneOf({"1, 0", "0.5, 1.5", text + ", at::ones({1})"}) + ")",
                  "at::dropout(" + text + ", 0.5, false)"});
  }

  /// Operators whose result depends on the memory format that the strides suggest.
  std::string format(const std::string& text) {
    if (rank_ != 4)
      return oneOf(
          {"at::pow(2, " + text + ")", text + ".div(2, \"floor\")", "at::cat({" + text + ", " + text + " * 0.5})"});
    const std::string image = text + oneOf({".permute({0, 3, 1, 2})", "[0].permute({2, 0, 1}).unsqueeze(0)"}) +
                              oneOf({"", ".slice(3, 0, 2)", ".to(at::kFloat)", ".mul(2)"});
    const std::string floats = image + ".to(at::kFloat)";
    return oneOf({image + ".to(at::MemoryFormat::Contiguous)", image + ".to(at::MemoryFormat::ChannelsLast)",
                  image + ".flip({1})", "at::cat({" + image + ", " + floats + "}, 1)",
                  "at::max_pool2d(" + floats + ", 1)", "at::adaptive_avg_pool2d(" + floats + ", {2, 2})",
                  "at::upsample_bilinear2d(" + floats + ", {4, 6}, false)",
                  "at::upsample_nearest2d(" + floats + ", {4, 6})",
                  "at::conv2d(" + floats + ", at::ones({2, " + image + ".size(1), 1, 1}))",
                  floats + ".contiguous().view(at::kByte)"});
  }

  std::string step(const std::string& text) {
    switch (pick(0, 14)) {
      case 13:
      case 14:
        return format(text);
      case 10:
      case 11:
        return text + view();
      case 12:
        return choice(text);
      case 0:
      case 1:
        return text + ".permute(" + permutation() + ")";
      case 2:
        return text + oneOf({".transpose(" + dim() + ", " + dim() + ")", ".movedim(" + dim() + ", " + dim() + ")",
                             ".slice(" + dim() + ", 0, 3, 2)", ".narrow(" + dim() + ", 0, 1)",
                             ".squeeze(" + dim() + ").unsqueeze(0)"});
      case 3:
        return text +
               oneOf({".to(at::kFloat)", ".to(at::kDouble)", ".toType(at::kByte)", ".to(at::kCPU)", ".cpu()",
                      ".to(at::kFloat, false, true)", ".to(at::kFloat, false, false, at::MemoryFormat::Contiguous)"});
      case 4:
        return text + oneOf({".contiguous()", ".clone()", ".detach()", ".clone(at::MemoryFormat::Contiguous)"});
      case 5:
        return oneOf({"(" + text + " * 2)", "(" + text + " / 2)", "(" + text + " + 0.5)", "(" + text + " > 1)",
                      text + ".sigmoid()", text + ".clamp(0, 1)", "(" + text + " * " + text + ")",
                      "at::cat({" + text + "})"});
      case 6: {
        const bool isFlat = pick(0, 1) == 0;
        rank_ = isFlat ? 1 : 2;
        return text + (isFlat ? oneOf({".reshape({-1})", ".flatten()"}) : ".reshape({2, -1})");
      }
      case 7:
        if (rank_ > 1) {
          const std::string reduced =
              oneOf({".select(" + dim() + ", 0)", "[0]", ".sum(" + dim() + ")", ".argmax(" + dim() + ")"});
          --rank_;
          return text + reduced;
        }
        [[fallthrough]];
      case 8:
        return text + ".unsqueeze(" + std::to_string(pick(0, rank_++)) + ")";
      default:
        return text + oneOf({".index({at::indexing::Slice(0, 1)})",
                             ".index({at::indexing::Ellipsis, at::indexing::Slice(0, 2)})", ".cumsum(0)", ".argsort()",
                             ".isfinite()", ".flip({0})", ".tile({1})",
                             rank_ == 4 ? ".contiguous(at::MemoryFormat::ChannelsLast)" : ".abs()"});
    }
  }

  std::mt19937 random_;
  int rank_ = 0;
};

constexpr int kHeaderLines = 3;
constexpr int kLinesPerChain = 5;

/// Each chain has a line for each question, which gets a finding only for one answer.
std::string writeProgram(std::vector<std::string>& chains) {
  ChainMaker maker(1);
  std::string probes = "#include <ATen/ATen.h>\n#include <iostream>\n#include <vector>\n";
  std::string main =
      "void show(const at::Tensor& t, at::Tensor (*chain)(const at::Tensor&)) {\n  try {\n    const at::Tensor r = "
      "chain(t);\n"
      "    std::cout << r.is_alias_of(t) << ' ' << r.is_contiguous() << ' ' << r.scalar_type() << '\\n';\n"
      "  } catch (const std::exception&) {\n    std::cout << \"0 0 throws\\n\";\n  }\n}\nint main() {\n";
  for (int index = 0; index < kChains; ++index) {
    const auto [element, arguments] = maker.start();
    const std::string chain = maker.chain();
    chains.push_back(llvm::formatv("{0}: {1}", arguments, chain));
    const std::string apply = llvm::formatv("std::vector<{0}> v(120); auto r = chain{1}(at::from_blob(v.data(), {2}));",
                                            element, index, arguments);
    probes += llvm::formatv("at::Tensor chain{0}(const at::Tensor& t) {{ return {1}; }\n", index, chain);
    probes += llvm::formatv("PROBE(at::Tensor aliases{0}() {{ {1} return r; })\n", index, apply);
    probes += llvm::formatv("PROBE(void dtype{0}() {{ {1} r.data_ptr<int16_t>(); })\n", index, apply);
    for (const char* negation : {"", "!"}) {
      probes += llvm::formatv("PROBE(void contiguity{0}({3}) {{ {1} if ({2}r.is_contiguous()) ~at::ones(1); })\n",
                              index, apply, negation, *negation ? "int" : "");
    }
    main += llvm::formatv("  show(at::zeros({0}), chain{1});\n", arguments, index);
  }
  return probes + "#ifdef RUN\n" + main + "}\n#endif\n";
}

/// The findings by line.
std::map<int, std::string> findingsOf(const std::string& output) {
  std::map<int, std::string> findings;
  const llvm::Regex pattern(":([0-9]+):[0-9]+: ((error|warning): .*)");
  std::istringstream lines(output);
  llvm::SmallVector<llvm::StringRef> match;
  for (std::string line; std::getline(lines, line);) {
    if (pattern.match(line, &match)) findings[std::stoi(match[1].str())] = match[2].str();
  }
  return findings;
}

void compareOn(const Path& torch, const std::string& name) {
  Settings settings;
  settings.torch = torch;
  const Path work = Path(WORK) / name;
  std::filesystem::create_directories(work);
  std::vector<std::string> chains;
  writeFile(work / "chains.cpp", writeProgram(chains));
  const Command flags = settings.compileFlags(Library::Torch);
  runOrThrow(Command{CLANG, "chains.cpp", "-o", "chains", "-w", "-DRUN", "-DPROBE(...)="} + flags +
                 settings.linkFlags(Library::Torch),
             work);
  std::istringstream real(runOrThrow({(work / "chains").string()}, work).out);
  const Completed checked = run(Command{CHECKER, "chains.cpp", "--", "-DPROBE(...)=__VA_ARGS__"} + flags, work);
  ASSERT_EQ(checked.status, 1) << checked.err;
  std::map<int, std::string> findings = findingsOf(checked.out);

  const std::map<std::string, std::string> dtypeNames{
      {"Float", "float32"}, {"Double", "float64"}, {"Byte", "uint8"}, {"Long", "int64"}, {"Bool", "bool"}};
  int valid = 0;
  std::map<std::string, int> known;
  for (int index = 0; index < kChains; ++index) {
    bool aliases = false;
    bool isContiguous = false;
    std::string dtype;
    ASSERT_TRUE(real >> aliases >> isContiguous >> dtype);
    if (dtype == "throws") continue;
    ++valid;
    SCOPED_TRACE(chains[index]);
    const auto answer = [&](int probe) { return findings[kHeaderLines + index * kLinesPerChain + 2 + probe]; };
    // The project's own .clang-tidy applies here, and makes errors of warnings.
    if (answer(0).find("[tensor-unchecked-") == std::string::npos) {
      ++known["aliasing"];
      EXPECT_EQ(!answer(0).empty(), aliases) << "aliasing";
    }
    if (!answer(1).empty()) {
      ++known["dtype"];
      EXPECT_NE(answer(1).find("holds " + dtypeNames.at(dtype)), std::string::npos) << answer(1) << " but is " << dtype;
    }
    if (answer(2).empty() || answer(3).empty()) {
      ++known["contiguity"];
      EXPECT_EQ(!answer(2).empty(), isContiguous) << "contiguity";
    }
  }
  EXPECT_GE(valid, kChains * kLeastShareKnown);
  for (const char* question : {"aliasing", "dtype", "contiguity"}) {
    std::cout << question << ": predicted for " << known[question] << " of " << valid << " chains\n";
    EXPECT_GE(known[question], valid * kLeastShareKnown) << question;
  }
}

TEST(OperatorChains, AgreeWithTheDefaultLibTorch) { compareOn(TORCH_PREFIX, "default"); }

TEST(OperatorChains, AgreeWithLibTorch2) {
  const char* prefix = std::getenv("TORCH2_PREFIX");
  if (!prefix || !*prefix) GTEST_SKIP() << "TORCH2_PREFIX is not set";
  compareOn(prefix, "2");
}

}  // namespace
}  // namespace tensor_tidy::cases
