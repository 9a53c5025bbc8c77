// tensorsan's command line, reports and ways in.
#include "runtime/tests/runner_fixture.h"

namespace {

TEST_F(Runner, PassesArgumentsStreamsAndStatusThrough) {
  EXPECT_EQ(shell(R"(echo x | "$T" -- "$PROBE" echo '--a b')"), 7);
  EXPECT_EQ(output, "--a b x\ntensorsan: 0 reports; 1 borrow checked (0 of unknown extent) in 1 process\n");
  EXPECT_EQ(shell(R"("$T" --quiet -- "$PROBE")"), 0);
  EXPECT_EQ(output, "");
}

TEST_F(Runner, PassesSignalsBothWays) {
  EXPECT_EQ(shell(R"("$T" -- "$PROBE" signal; exit $?)"), 128 + SIGUSR1);
  EXPECT_EQ(shell(R"(mkfifo out; "$T" -- "$PROBE" wait >out & read -r _ <out; kill $!; wait $!)"), 42);
}

TEST_F(Runner, ReportsOnceAndGoesOn) {
  EXPECT_EQ(shell(R"("$T" -- "$PROBE" fault)"), 1);
  EXPECT_THAT(output, ContainsRegex(
                          "^==[0-9]+==ERROR: TensorSanitizer: buffer-overrun: CV_32FC1 40x30 Mat needs 4,800 "
                          "bytes; the heap block has 16\n  borrowed here:\n    #0 [^\n]*wrapTooMuch[^\n]*probe.cpp:"));
  EXPECT_THAT(output, HasSubstr("went on"));
  EXPECT_THAT(output, HasSubstr("1 report, 2 repeats merged; 4 borrows checked"));
}

TEST_F(Runner, FailsForAnyChild) {
  EXPECT_EQ(shell(R"("$T" -- "$PROBE" child)"), 1);
  EXPECT_EQ(shell(R"("$T" -- sh -c '"$0" fault; exit 0' "$PROBE")"), 1);
  EXPECT_THAT(output, HasSubstr(kOverrun));
}

TEST_F(Runner, HonoursOptions) {
  EXPECT_EQ(shell(R"(TENSORSAN_OPTIONS=halt_on_error=1:exitcode=23 "$T" -- "$PROBE" fault)"), 23);
  EXPECT_THAT(output, Not(HasSubstr("went on")));
  EXPECT_EQ(shell(R"(TENSORSAN_OPTIONS='log_path="a log"' "$T" -- "$PROBE" fault >/dev/null 2>&1; cat a\ log.*)"), 0);
  EXPECT_THAT(output, HasSubstr(kOverrun));
  EXPECT_EQ(shell(R"(TENSORSAN_OPTIONS=halt=1 "$T" -- "$PROBE")"), 2);
  EXPECT_THAT(output, HasSubstr("unknown option 'halt'"));
}

TEST_F(Runner, HonoursSuppressions) {
  const std::string run = R"( >s; TENSORSAN_OPTIONS=suppressions=s "$T" -- sh -c 'cd /; "$0" fault' "$PROBE")";
  EXPECT_EQ(shell("echo 'buffer-overrun:wrap*Much'" + run), 0);
  EXPECT_THAT(output, HasSubstr("0 reports, 3 suppressed"));
  EXPECT_EQ(shell("echo 'dtype-mismatch:wrapTooMuch'" + run), 1);
  EXPECT_EQ(shell("echo 'overrun:x'" + run), 2);
  EXPECT_THAT(output, HasSubstr("s:1: unknown kind 'overrun'"));
}

TEST_F(Runner, WritesTheCheckersFormats) {
  EXPECT_EQ(shell(R"(cd "$SOURCES"; "$T" --format=github -- "$PROBE" fault 2>/dev/null)"), 1);
  EXPECT_THAT(output, ContainsRegex("^::error file=probe.cpp,line=[0-9]+[^\n]*tensor-buffer-overrun[^\n]*\n$"));
  EXPECT_EQ(shell(R"("$T" --format=sarif --output=r -- "$PROBE" fault 2>/dev/null; cat r)"), 0);
  EXPECT_THAT(output, ContainsRegex("^went on\n.*\"ruleId\": *\"tensor-buffer-overrun\""));
}

TEST_F(Runner, PlacesAFindingInTheBinaryWithoutDebugInformation) {
  EXPECT_EQ(shell(R"(strip "$PROBE" -o 'a é'; "$T" --format=sarif -- './a é' fault 2>/dev/null)"), 1);
  EXPECT_THAT(output, ContainsRegex("\"uri\": *\"a%20%C3%A9\""));
  EXPECT_EQ(shell(R"("$T" --format=gitlab -- './a é' fault 2>/dev/null)"), 1);
  EXPECT_THAT(output, ContainsRegex("\"path\": *\"a é\""));
}

TEST_F(Runner, ReplacesOnlyAReport) {
  const std::string run = R"("$T" --quiet --format=sarif --output=)";
  EXPECT_EQ(shell(run + R"(r -- "$PROBE" && )" + run + R"(r -- "$PROBE")"), 0) << output;
  EXPECT_EQ(shell("echo 'int x;' >a.cpp; " + run + R"(a.cpp -- "$PROBE" fault)"), 2);
  EXPECT_THAT(output, Not(HasSubstr("went on")));
  EXPECT_EQ(shell(run + R"(result -- sh -c '"$0"; echo 42 >result' "$PROBE")"), 2);
  EXPECT_EQ(shell(R"("$T" --dump=a.cpp -- "$PROBE")"), 2);
  shell("cat a.cpp result");
  EXPECT_EQ(output, "int x;\n42\n");
}

TEST_F(Runner, CountsBorrowsOfUnknownType) {
  EXPECT_EQ(shell(R"(strip "$PROBE" -o stripped; "$T" -- ./stripped)"), 0);
  EXPECT_THAT(output, HasSubstr("1 borrow checked (0 of unknown extent, 1 of unknown type)"));
}

TEST_F(Runner, TakesAnOptimisedVectorsTypeFromDebugInformation) {
  for (const std::string compiler : {"g++", CLANG}) {
    EXPECT_EQ(shell("'" + compiler +
                    R"(' -O2 -g -isystem "$OPENCV" "$SOURCES/probe.cpp" -lopencv_core -o app && "$T" -- ./app retype)"),
              1);
    EXPECT_THAT(output, HasSubstr("2 reports; 3 borrows checked (0 of unknown extent) in"));
  }
}

TEST_F(Runner, NeverPassesAnUnwatchedRun) {
  EXPECT_EQ(shell(R"("$T" -- true)"), 2);
  EXPECT_THAT(output, HasSubstr("no process was watched"));
  EXPECT_EQ(shell(R"("$T" -- ./missing)"), 2);
  EXPECT_EQ(shell(R"("$T")"), 2);
  // No static LibTorch is packaged, so this program has only the type name by which one is recognised.
  EXPECT_EQ(
      shell(
          R"(echo 'namespace c10 { struct UndefinedTensorImpl { virtual ~UndefinedTensorImpl() {} } x; } int main() {}' |
                       c++ -xc++ - -s -o static && "$T" -- sh -c '"$0" && ./static' "$PROBE")"),
      2);
  EXPECT_THAT(output, HasSubstr("cannot watch LibTorch: it is linked statically"));
}

TEST_F(Runner, RefusesAStaticOpenCvInAProgramOrAPlugin) {
  if (shell("test -f $(c++ -print-file-name=libopencv_core.a)") != 0) GTEST_SKIP() << "needs Debian's static OpenCV";
  ASSERT_EQ(shell(R"(printf '#include <opencv2/core.hpp>\nint main() { return cv::Mat(2, 2, CV_8U).empty(); }' >a.cpp
      echo 'extern "C" void* dlopen(const char*, int); int main() { return !dlopen("./plugin.so", 1); }' >host.cpp
      c++ -isystem "$OPENCV" -fPIC -c a.cpp && c++ host.cpp -o host &&
      c++ a.o -s -l:libopencv_core.a -Wl,--defsym=glXGetProcAddressARB=0,--gc-sections -ltbb -o app &&
      c++ a.o -s -l:libopencv_core.a -shared -Wl,--defsym=glXGetProcAddressARB=0,--exclude-libs,ALL,--gc-sections -ltbb -o plugin.so)"),
            0)
      << output;
  const std::string besideProbe = R"("$T" -- sh -c '"$0" && "$1"' "$PROBE" )";
  for (const char* program : {"./app", "./host"}) {
    EXPECT_EQ(shell(besideProbe + program), 2);
    EXPECT_THAT(output, HasSubstr("cannot watch OpenCV: it is linked statically"));
    EXPECT_EQ(shell("TENSORSAN_OPTIONS=allow_static=1 " + besideProbe + program), 0);
    EXPECT_THAT(output, HasSubstr("not watching OpenCV"));
  }
}

TEST_F(Runner, SeesSizesThatOutliveTheirTensorEarlyInARun) {
  EXPECT_EQ(shell(R"("$T" -- "$SCENARIOS" --gtest_also_run_disabled_tests --gtest_filter='Shape.*')"), 0) << output;
  EXPECT_THAT(output, HasSubstr("PASSED  ] 1 test"));
}

TEST_F(Runner, FailsWhenItCannotBuildTheAdapter) {
  EXPECT_EQ(shell(R"(XDG_CACHE_HOME=$PWD TENSORSAN_CXX=false "$T" -- "$SCENARIOS" --gtest_filter=Idiom.Empty*)"), 2);
  EXPECT_THAT(output, HasSubstr("cannot watch LibTorch: the adapter does not compile"));
  shell(R"(mkdir -p a/lib; touch a/lib/libtorch_cpu.so; "$T" --internal-build-adapter a/lib/libtorch_cpu.so)");
  EXPECT_THAT(output, HasSubstr("install this LibTorch's headers"));
}

TEST_F(Runner, BuildsTheAdapterOnceForConcurrentFirstUsers) {
  EXPECT_EQ(shell(R"(printf '#!/bin/sh\necho built >>"%s/builds"; exec c++ "$@"' "$PWD" >cxx; chmod +x cxx
      XDG_CACHE_HOME=$PWD TENSORSAN_CXX=$PWD/cxx "$T" -- sh -c 'for i in 1 2 3; do "$0" --gtest_filter=Process.Sixteen* & done; wait' \
                       "$SCENARIOS" >log 2>&1 && grep -c built builds && grep -c PASSED log)"),
            0);
  EXPECT_EQ(output, "1\n3\n");
}

TEST_F(Runner, WorksFromAMovedTreeWithSanitizers) {
  ASSERT_EQ(shell(R"sh(mkdir -p 'a é/bin' 'a é/lib'; cp "$T" 'a é/bin'; cp -r "${T%/*}/../lib/tensorsan" 'a é/lib'
      'a é/bin/tensorsan' --cxxflags >flags; ')sh" CLANG
                  R"sh(' -isystem "$OPENCV" "$SOURCES/probe.cpp" -lopencv_core @flags -o app &&
      echo 'int at, torch; int main(void) { return 0; }' | ')sh" CLANG R"sh(' -xc -Werror @flags -c - -o inert.o)sh"),
            0)
      << output;
  EXPECT_EQ(shell("./app leak"), 0);
  EXPECT_EQ(output, "");
  EXPECT_EQ(shell("./app fault"), 1);
  EXPECT_THAT(output, HasSubstr("wrapTooMuch"));
  EXPECT_EQ(shell("./app child"), 1);
  EXPECT_EQ(shell(R"(echo 'namespace c10 { struct UndefinedTensorImpl { virtual ~UndefinedTensorImpl() {} } x; }
                           int main() {}' | c++ -xc++ - @flags -o static && ./static)"),
            2);
  EXPECT_THAT(output, HasSubstr("cannot watch LibTorch: it is linked statically"));
  EXPECT_EQ(shell(R"('a é/bin/tensorsan' -- "$PROBE" fault)"), 1);
  EXPECT_THAT(output, HasSubstr("wrapTooMuch"));
  EXPECT_EQ(shell(R"('a é/bin/tensorsan' --format=github -- sh -c './app overflow; exit 0')"), 1);
  EXPECT_THAT(output, ContainsRegex("::error[^\n]*undefined-behavior"));
}

TEST_F(Runner, LeavesAProgramItsOwnOperators) {
  EXPECT_EQ(shell(R"(echo 'char pool[1 << 20], *next = pool; void operator delete(void*) noexcept {}
      void* operator new(unsigned long size) { return (next += (size | 15) + 1) - (size | 15) - 1; }
      int main() { delete new long; delete[] new long[2]; }' | c++ -xc++ -w - -o own && "$T" -- sh -c '"$0" && ./own' "$PROBE")"),
            0)
      << output;
}

TEST_F(Runner, AReportFailsOneGoogleTestAndTheOthersGoOn) {
  EXPECT_EQ(shell(R"("$T" -- "$SCENARIOS" --gtest_also_run_disabled_tests --gtest_filter='Integration.*')"), 1);
  EXPECT_THAT(output, HasSubstr("FAILED  ] Integration.DISABLED_Unexpected"));
  EXPECT_THAT(output, HasSubstr("tensorsan reported no buffer-overrun"));
  EXPECT_THAT(output, HasSubstr("OK ] Integration.Expected"));
}

TEST_F(Runner, WorksOverOtherAllocators) {
  for (const std::string allocator : {"libjemalloc.so.2", "libtcmalloc_minimal.so.4"}) {
    shell("LD_PRELOAD=" + allocator + " /bin/true");
    if (!output.empty()) GTEST_SKIP() << allocator << " is not installed";
    // tcmalloc has no fork handlers, so a child may wait for ever for a lock of another thread's.
    EXPECT_EQ(
        shell("LD_PRELOAD=" + allocator + R"( "$T" -- "$SCENARIOS" --gtest_filter='-*DeathTest.*:Process.Fork*')"), 0)
        << output;
  }
}

TEST_F(Runner, WatchesPythonWithAnExtension) {
  if (!std::string(EXTENSION).ends_with(".so") || shell("'" PYTHON "' -c 'import numpy, torch'") != 0) {
    GTEST_SKIP() << "needs the system's LibTorch and its Python package";
  }
  const std::string train = R"("$T" -- ')" PYTHON R"(' "$SOURCES/train.py" ')" EXTENSION "' ";
  EXPECT_EQ(shell(train + "good"), 0) << output;
  EXPECT_THAT(output, HasSubstr("total 36.0"));
  EXPECT_EQ(shell(train + "bad"), 1);
  EXPECT_THAT(output, ContainsRegex("dangling-buffer: tensor float32.3.*borrowed here.*extension.cpp.*freed here"));
}

TEST_F(Runner, HelpFitsAScreenAndVersionNamesLlvm) {
  EXPECT_EQ(shell(R"sh([ "$("$T" --help | wc -l)" -le 24 ] && "$T" --version)sh"), 0);
  EXPECT_THAT(output, ContainsRegex("^tensorsan [0-9.]+ .*LLVM 22"));
}

}  // namespace
