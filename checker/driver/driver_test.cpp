#include <gmock/gmock.h>

#include "checker/driver/cache/codec.h"
#include "checker/driver/project/flags.h"

namespace tensor_tidy::driver {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::Pair;

Flags flagsOf(const std::vector<std::string>& command) { return llvm::cantFail(parseFlags(command, "/build")); }

auto folder(const char* path) { return Field(&IncludeFolder::path, path); }

TEST(Flags, FoldersComeInSearchOrder) {
  const Flags flags = flagsOf({"g++", "-idirafter", "d", "-isystem/c", "-I", "../b", "-iquote", "a", "-I/b2"});
  EXPECT_THAT(flags.folders,
              ElementsAre(folder("/build/a"), folder("/b"), folder("/b2"), folder("/c"), folder("/build/d")));
}

TEST(Flags, TheLastWordOnAMacroCounts) {
  const Flags flags = flagsOf({"-DA", "-D", "B=1", "-DB=x = y", "-DC", "-UC", "-DEMPTY=", "-Wp,-DF(a)=a"});
  EXPECT_THAT(flags.macros, ElementsAre(Pair("A", " 1"), Pair("B", " x = y"), Pair("EMPTY", " "), Pair("F", "(a) a")));
}

TEST(Flags, OnlyTheLanguageSurvives) {
  const Flags flags = flagsOf({"sccache", "g++", "-std=c++14", "-O2", "-g", "-fPIC", "-Werror", "-fplugin=x.so", "-o",
                               "-Ifile.o", "-fno-rtti", "-stdlib=libc++", "-std=c++20", "-c", "a.cpp"});
  EXPECT_THAT(flags.language, ElementsAre("-fno-rtti", "-stdlib=libc++", "-std=c++20"));
  EXPECT_THAT(flags.folders, ElementsAre());
}

TEST(Flags, MsvcDefinesMacrosForItsOwnFlags) {
  const Flags flags = flagsOf({"cl.exe", "-openmp", "/MDd", "/arch:AVX", "/c", "a.cpp"});
  EXPECT_THAT(flags.predefined, ElementsAre(Pair("_DEBUG", "1"), Pair("_OPENMP", "200203")));
  EXPECT_THAT(flags.language, testing::Contains("-mavx"));
}

TEST(Flags, APathIsNoMsvcOption) {
  EXPECT_THAT(flagsOf({"g++", "/Data/a.cpp", "/Include/b.cpp"}).macros, ElementsAre());
  EXPECT_FALSE(isMsvcCommand({"g++", "-c", "cl.cpp"}));
  EXPECT_TRUE(isMsvcCommand({"sccache", R"(C:\VS\CL.EXE)"}));
}

TEST(Flags, ACrossCompilerWithASysrootNamesItsTarget) {
  EXPECT_THAT(flagsOf({"/sdk/aarch64-linux-gnu-g++-12", "--sysroot=/sdk"}).language,
              ElementsAre("--sysroot=/sdk", "--target=aarch64-linux-gnu"));
}

TEST(Codec, KeepsEveryMemberAndRefusesEveryTruncation) {
  UnitReport report;
  report.findings.push_back({{"/a\xFF", 1, 2, 3, std::string("x\0y", 3)},
                             "check",
                             report::Level::Warning,
                             "message",
                             {{{}, "note"}},
                             {{"/a", 4, "old", "new"}},
                             "function",
                             "statement"});
  report.files = {"/a", ""};
  report.usesTensors = false;
  const std::string bytes = encode(report);
  const std::optional<UnitReport> copy = decode<UnitReport>(bytes);
  ASSERT_TRUE(copy);
  EXPECT_TRUE(copy->findings == report.findings && copy->files == report.files && !copy->usesTensors);
  for (size_t size = 0; size < bytes.size(); ++size) EXPECT_FALSE(decode<UnitReport>(bytes.substr(0, size)));
  EXPECT_FALSE(decode<UnitReport>(std::string(bytes.size(), '\xFF')));
}

}  // namespace
}  // namespace tensor_tidy::driver
