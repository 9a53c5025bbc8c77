// Libraries and extensions that were built or loaded in ways that hooks do not reach by themselves.
#include "runtime/tests/runner_fixture.h"

namespace {

const std::string kBindSymbolically = "'" PYTHON R"(' "$SOURCES/bind_symbolically.py" ')" MATS "' ";

TEST_F(Runner, WatchesAnOpenCvThatBindsItsOwnFunctions) {
  ASSERT_EQ(shell(kBindSymbolically + "libopencv_core"), 0) << output;
  EXPECT_EQ(shell(R"("$T" -- sh -c 'LD_PRELOAD=$(echo ./libopencv_core*) "$0"' ')" MATS "'"), 0) << output;
}

TEST_F(Runner, RefusesALibTorchThatBypassesAHook) {
  ASSERT_EQ(shell(kBindSymbolically + "libc10"), 0) << output;
  EXPECT_EQ(shell(R"(LD_PRELOAD=$(echo ./libc10*) "$T" -- ')" MATS "' --gtest_list_tests"), 2);
  EXPECT_THAT(output, HasSubstr("cannot watch LibTorch: the hook on its allocator does not fire"));
}

TEST_F(Runner, RefusesALibraryThatIsOpenedPastTheHooks) {
  EXPECT_EQ(shell(R"(echo '#include <dlfcn.h>
      int main() { return !dlopen("libopencv_core.so", RTLD_NOW | RTLD_DEEPBIND); }' | c++ -xc++ - -o host &&
      "$T" -- sh -c '"$0" && ./host' "$PROBE")"),
            2);
  EXPECT_THAT(output, HasSubstr("cannot watch OpenCV: it was opened with RTLD_DEEPBIND"));
}

class Extension : public Runner, public testing::WithParamInterface<const char*> {
 protected:
  /// Both scripts print a line, which only the second does before it loads the extension.
  void SetUp() override {
    Runner::SetUp();
    ASSERT_EQ(shell(std::string(R"(mkdir 'a é'; "$T" --cxxflags >flags; ')") + GetParam() +
                    R"(' -xc -fPIC -shared "$SOURCES/plugin.c" @flags -o 'a é/plugin.so'
        load='import ctypes, sys; ctypes.CDLL("a é/plugin.so").fill(int(sys.argv[1]))'; say='print("said", flush=True)'
        printf '%s\n' "$load" "$say" >first.py; printf '%s\n' "$say" "$load" >later.py)"),
              0)
        << output;
  }

  const std::string python = "'" PYTHON "' -B ";
};

TEST_P(Extension, GetsItsAddressSanitizerUnderPython) {
  EXPECT_EQ(shell(R"("$T" --quiet -- )" + python + "later.py 4"), 0);
  EXPECT_EQ(output, "said\n");
  EXPECT_EQ(shell(R"("$T" -- sh -c '"$@"; exit 0' sh )" + python + "later.py 5"), 1);
  EXPECT_THAT(output, HasSubstr("AddressSanitizer: heap-buffer-overflow"));
}

INSTANTIATE_TEST_SUITE_P(, Extension, testing::Values("g++", CLANG),
                         [](auto& info) { return info.index == 0 ? "Gcc" : "Clang"; });

// Clang's does not load at all without its AddressSanitizer.
class GccExtension : public Extension {};

TEST_P(GccExtension, IsWatchedWithoutTheRunnerUnlessTheScriptHasBegun) {
  EXPECT_EQ(shell(python + "first.py 4 </dev/null"), 0);
  EXPECT_EQ(output, "said\n");
  EXPECT_EQ(shell(python + "first.py 5 </dev/null"), 1);
  EXPECT_THAT(output, HasSubstr("AddressSanitizer: heap-buffer-overflow"));
  EXPECT_EQ(shell(python + "later.py 4 </dev/null"), 2);
  EXPECT_THAT(output, ContainsRegex("^said\ntensorsan: cannot watch"));
  EXPECT_EQ(shell("echo input | " + python + "first.py 4"), 2);
}

TEST_P(GccExtension, NeverRunsWithAddressSanitizerOff) {
  ASSERT_EQ(
      shell(
          R"(echo 'extern "C" void fill(int); int main() { fill(5); }' | c++ -xc++ - -xnone 'a é/plugin.so' -o linked &&
      echo '#include <dlfcn.h>
      int main() { return !dlopen("a é/plugin.so", RTLD_NOW); }' | c++ -xc++ - -o opens)"),
      0)
      << output;
  EXPECT_EQ(shell(R"("$T" -- ./linked)"), 1);
  EXPECT_THAT(output, HasSubstr("AddressSanitizer: heap-buffer-overflow"));
  EXPECT_EQ(shell(R"("$T" -- sh -c '"$0" && ./opens' "$PROBE")"), 2);
  EXPECT_THAT(output, HasSubstr("loaded too late"));
}

INSTANTIATE_TEST_SUITE_P(, GccExtension, testing::Values("g++"), [](auto&) { return "Gcc"; });

class OnnxRuntime : public Runner {
 protected:
  void SetUp() override {
    Runner::SetUp();
    if (std::string(ORT_HEADERS).empty()) GTEST_SKIP() << "ORT_PREFIX was not set when CMake ran";
  }

  const std::string libraries =
      " -I'" ORT_HEADERS "' -L'" ORT_LIBRARIES "' -Wl,-rpath,'" ORT_LIBRARIES "',--allow-shlib-undefined ";
};

TEST_F(OnnxRuntime, TypedChecksSurviveOptimisation) {
  for (const std::string compiler : {"g++", CLANG}) {
    EXPECT_EQ(shell(R"("$T" --cxxflags >flags; ')" + compiler +
                    R"(' -std=c++17 -O2 -I"$SOURCES/../.." "$SOURCES/onnxruntime_values.cpp")" + libraries +
                    "-lonnxruntime -lgtest_main -lgtest @flags -o app && ./app"),
              0)
        << output;
  }
}

TEST_F(OnnxRuntime, LaterSeriesIsWatchedToo) {
  EXPECT_EQ(shell(R"sh(library=$(realpath ')sh" ORT_LIBRARIES
                  R"sh(/libonnxruntime.so'); release=$(grep -aoP '(?<=VERS_)[0-9.]+' "$library" | head -1)
      LC_ALL=C sed "s/$release/2.00.${release##*.}/" "$library" >libonnxruntime.so
      c++ "$SOURCES/opens_onnxruntime.cpp" -Wl,--disable-new-dtags )sh" +
                  libraries + R"(-o app && "$T" -- ./app ./libonnxruntime.so)"),
            1);
  EXPECT_THAT(output, HasSubstr(kOverrun));
}

TEST_F(OnnxRuntime, IsRecognisedInsideAnotherLibrary) {
  EXPECT_EQ(shell("cp '" ORT_LIBRARIES
                  R"(/libonnxruntime.so' libplugin.so; c++ "$SOURCES/opens_onnxruntime.cpp" -Wl,--disable-new-dtags )" +
                  libraries + R"(-o app && "$T" -- ./app ./libplugin.so)"),
            2);
  EXPECT_THAT(output, HasSubstr("cannot watch ONNX Runtime: it is linked statically"));
}

}  // namespace
