"""Finding sources, headers, flags and libraries, with and without a compilation database."""

import json
import os
import shutil
import unittest
from pathlib import Path

from support import CHECKER, CLEAN, FAULTY, LLVM_BIN, HEAD, OPENCV, ProjectTest, dangling, execute

ONLY_WITH_FLAGS = '#include "setting.h"\n' + HEAD + "#if FROM_FLAG + FROM_HEADER == 3\n" + dangling() + "#endif\n"


class WithoutDatabase(ProjectTest):
    def test_output_reads_like_clang(self):
        self.write("src/a.cpp", FAULTY)
        run = self.assert_finds([("src/a.cpp", 5)])
        self.assertIn("    5 |   return at::from_blob(pixels.data(), {2, 2});\n      | ", run.out)
        self.assertIn("1 error and 0 warnings in 1 file", run.err)

    def test_takes_the_nearest_header_of_a_name(self):
        for part, value in (("one", 1), ("two", 0)):
            self.write(f"{part}/include/setting.h", f"#define FAULT {value}\n")
            self.write(f"{part}/src/main.cpp", f'#include "setting.h"\n{HEAD}#if FAULT\n{dangling()}#endif\n')
        self.assert_finds([("one/src/main.cpp", 7)])

    def test_project_headers_do_not_shadow_the_systems(self):
        self.write("compat/string.h", "#error not this one\n")
        self.write("compat/error.h", "#define OURS\n")
        self.write("src/a.cpp", '#include "string.h"\n#include "error.h"\n#ifndef OURS\n#error\n#endif\n' + CLEAN)
        self.assert_finds([])

    def test_includes_as_written_on_windows(self):
        self.write("Include/Util/Images.h", "#pragma once\n#include <ATen\\ops\\from_blob.h>\n#include <OpenCV2/Core.hpp>\n")
        self.write("src/a.cpp", '#include "..\\include\\util\\images.h"\n' + dangling())
        self.assertNotIn("not fully", self.assert_finds([("src/a.cpp", 4)]).err)

    def test_a_finding_in_a_header_appears_once_and_order_is_stable(self):
        self.write("view.h", HEAD + "inline " + dangling())
        for name in "dcba":
            self.write(f"{name}.cpp", '#include "view.h"\n' + dangling(name))
        expected = [(f"{name}.cpp", 4) for name in "abcd"] + [("view.h", 5)]
        self.assertEqual(self.assert_finds(expected, "-j4").out, self.assert_finds(expected, "-j1").out)

    def test_headers_as_arguments_and_on_their_own(self):
        self.write("view.hpp", HEAD + "inline " + dangling())
        self.assert_finds([("view.hpp", 5)], "view.hpp")
        self.assert_finds([("view.hpp", 5)], ".")

    def test_a_header_is_checked_through_its_includers(self):
        self.write("include/view.h", "inline " + dangling())
        self.write("include/all.h", HEAD + '#include "view.h"\n')
        self.write("src/a.cpp", '#include "all.h"\n' + dangling("unrelated"))
        self.write("src/gap.cpp", '#include <gone.h>\n#include "all.h"\n')
        self.write(".clang-tidy", "HeaderFilterRegex: /nowhere/\n")
        run = self.assert_finds([("include/view.h", 3)], "include/view.h")
        self.assertRegex(run.err, "^tensor-tidy: 1 error and 0 warnings in 1 file")
        self.write("include/view.h", "struct Hit { at::Tensor box; };\n")
        self.assert_finds([], "include/view.h")
        self.write("include/view.h", "struct Hit { at::Tensor box = ; };\n")
        self.assert_refuses("does not compile", "include/view.h")

    def test_a_header_is_checked_alone_if_no_includer_compiles(self):
        self.write("view.h", CLEAN)
        self.write("a.cpp", '#include <gone.h>\n#include "view.h"\n')
        self.assert_finds([], "view.h")

    def test_a_build_folder_that_git_tracks_holds_sources(self):
        for folder in ("build", "bazel-rules", "committed"):
            self.write(f"{folder}/a.cpp", FAULTY)
        self.write("committed/CMakeCache.txt", "")
        self.git("init")
        self.git("add", ".")
        self.write("build/CMakeCache.txt", "")
        self.write("cmake-build-debug/a.cpp", FAULTY)
        self.assert_finds([("bazel-rules/a.cpp", 5), ("build/a.cpp", 5)])

    def test_wide_text_with_no_byte_order_mark_is_refused(self):
        for encoding in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32"):
            for name in ("a.cpp", "a.h"):
                path = self.write(name, FAULTY.encode(encoding))
                self.assert_refuses(f"{name}:1: cannot read this encoding")
                path.unlink()

    def test_a_source_with_only_opencv_is_parsed(self):
        self.write("a.cpp", "#include <opencv2/core.hpp>\nint rows = cv::Mat().no_such_member;\n")
        self.assertIn("no_such_member", self.assert_finds([], "--verbose", ".").err)

    @unittest.skipUnless(os.environ.get("OPENCV5_PREFIX"), "OPENCV5_PREFIX is not set")
    def test_finds_opencv_5(self):
        prefix = os.environ["OPENCV5_PREFIX"]
        self.write("a.cpp", "#include <opencv2/opencv.hpp>\nstatic_assert(CV_VERSION_MAJOR == 5);\n")
        self.assertIn("compile errors", self.assert_finds([]).err)
        for env in {"CMAKE_PREFIX_PATH": prefix}, {"OpenCV_DIR": prefix + "/lib/cmake/opencv5"}:
            self.assertNotIn("compile errors", self.assert_finds([], env=env).err)

    def test_skips_build_folders_environments_and_library_copies(self):
        for folder in ("build", "out", ".hidden", "env", "libs/opencv2", "legacy", "old/libtorch/include/TH"):
            self.write(f"{folder}/a.cpp", FAULTY)
        self.write("old/libtorch/include/ATen/ATen.h", "")
        self.write("out/CMakeCache.txt", "")
        self.write("env/pyvenv.cfg", "")
        self.write("setup.py", "")
        self.write("src/build/a.cpp", FAULTY)
        self.write("src/torch/a.cpp", FAULTY)
        (self.root / "src/loop").symlink_to("..")
        self.assert_finds([("src/build/a.cpp", 5), ("src/torch/a.cpp", 5)], "--exclude=legacy")

    def test_rarer_kinds_of_source(self):
        names = ["a.cppm", "b.hip", "c.ixx", "d.mm"]
        for name in names:
            self.write(name, FAULTY)
        self.assert_finds([(name, 5) for name in names])

    def test_a_library_behind_a_macro_is_switched_on(self):
        self.write("a.cpp", f"#ifdef WITH_TORCH\n{FAULTY}#endif\n".replace("\n", "\r"))
        self.write("b.cpp", f"#if USE_TRT\n#include <NvInfer.h>\n#elif defined(USE_PT)\n#if INFER\n{FAULTY}#endif\n#endif\n")
        self.write("off.cpp", f"#define WITH_TORCH 0\n#if WITH_TORCH\n{FAULTY}#endif\n#if 0\n{FAULTY}#endif\n")
        self.write("reached.cpp", f"{HEAD}#ifdef OLD_API\n{FAULTY}#endif\n")
        run = self.assert_finds([("a.cpp", 6), ("b.cpp", 9)], "--verbose")
        self.assertIn("b.cpp, defining INFER USE_PT", run.err)
        self.assert_finds([], "--", "-DRELEASE")

    def test_a_library_that_only_a_precompiled_header_brings(self):
        self.write("a.cpp", dangling().replace("at::Tensor", "auto"))
        flags = ["a.cpp", "--", "-include-pch", "pre.h.pch"]
        self.assert_refuses("does not compile", *flags)
        self.write("pre.h", HEAD)
        self.assert_finds([("a.cpp", 3)], *flags)

    def test_vendored_headers_are_not_the_users_code(self):
        self.write("third_party/lib/lib.h", HEAD + "inline " + dangling("theirs"))
        self.write("a.cpp", "#include <lib.h>\n" + dangling())
        flags = ["-Ithird_party/lib", f"-I{OPENCV}"]
        self.assert_finds([("a.cpp", 4)], "a.cpp", "--", *flags)
        self.assertEqual([f[1] for f in self.clang_tidy("--checks=-*,tensor-*", "a.cpp", flags=flags).findings], [4])

    def test_vendored_code_with_no_tensors_needs_none_of_its_headers(self):
        self.write("External/lib/test.cpp", "#include <lib_config.h>\n")
        self.write("External/lib/unused.h", "#include <lib_config.h>\nclass Tensor;\n")
        self.write("External/patched/a.cpp", FAULTY)
        self.assertNotIn("not fully", self.assert_finds([("External/patched/a.cpp", 5)]).err)

    @unittest.skipUnless(os.environ.get("ORT_PREFIX"), "ORT_PREFIX is not set")
    def test_finds_onnx_runtime_in_any_layout(self):
        headers = next(Path(os.environ["ORT_PREFIX"], "include").rglob("onnxruntime_cxx_api.h")).parent
        shutil.copytree(headers, self.root / "third_party/onnxruntime/x64/include/onnxruntime")
        self.write("a.cpp", '#include "onnxruntime/onnxruntime_cxx_api.h"\nOrt::Env environment;\n')
        self.assert_finds([])

    def test_cuda_host_code(self):
        kernel = "__global__ void fill(float* out) { out[threadIdx.x] = 1; }\nvoid go(float* p) { fill<<<1, 4>>>(p); }\n"
        self.write("a.cu", FAULTY + kernel)
        self.assertNotIn("not fully", self.assert_finds([("a.cu", 5)]).err)

    def test_sources_as_people_save_them(self):
        self.write("crlf.cpp", FAULTY.replace("\n", "\r\n"))
        self.write("bom.cpp", FAULTY.encode("utf-8-sig"))
        self.write("latin1.cpp", FAULTY.replace("2});", "2});  // größe").encode("latin-1"))
        self.write("utf16.cpp", FAULTY.encode("utf-16"))
        run = self.assert_finds([(f"{name}.cpp", 5) for name in ("bom", "crlf", "latin1", "utf16")])
        self.assertNotIn("not fully", run.err)

    def test_a_file_with_no_tensors_is_clean(self):
        self.write("a.cpp", "#include <vector>\nint main() {}\n")
        self.assertIn("1 with no tensor library", self.assert_finds([]).err)
        self.write("a.cpp", "#include <QNoSuchWidget>\n#include <boost/gone.hpp>\nQString title;\n")
        self.assert_finds([])
        self.write("a.cpp", "#include <QNoSuchWidget>\n#include <generated.h>\nImage image;\n")
        self.assert_finds([])
        self.write("a.cpp", "#include <generated.h>\nfloat* first(Image& image) { return image.data_ptr<float>(); }\n")
        self.assert_refuses("generated.h")

    def test_wrong_usage(self):
        self.write("README.md", "")
        self.assert_refuses("no C++ source", ".")
        self.assert_refuses("no such file", "gone.cpp")
        self.assert_refuses("not a C++ file", "README.md")
        self.write("a.cpp", CLEAN)
        self.assert_refuses("no compile_commands.json", "-p", ".")
        self.assert_refuses("no LibTorch", "--torch", ".")
        self.assert_refuses("did you mean '--format=sarif'", "--fromat=sarif")
        self.assert_refuses("unknown format", "--format=xml")
        self.assert_refuses("needs a value", "--changed-since=")
        self.assert_refuses("unknown device 'gpu'", "--devices=gpu")
        self.assert_refuses("cannot find the model", "--model=gone.pt")

    @unittest.skipUnless(os.environ.get("TORCH2_PREFIX"), "TORCH2_PREFIX is not set")
    def test_finds_libtorch_and_its_standard(self):
        prefix = os.environ["TORCH2_PREFIX"]
        version = "#include <torch/version.h>\nstatic_assert(TORCH_VERSION_MAJOR == 2 && __cplusplus >= 202002L);\n"
        self.write("a.cpp", version)
        self.assert_finds([], "--torch", prefix)
        self.assert_finds([], env={"CONDA_PREFIX": prefix})
        packages = self.scratch / "venv/lib/python3.12/site-packages"
        packages.mkdir(parents=True)
        (packages / "torch").symlink_to(prefix)
        self.assert_finds([], env={"VIRTUAL_ENV": str(self.scratch / "venv")})


class WithDatabase(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("src/a.cpp", ONLY_WITH_FLAGS)
        self.write("decoy/setting.h", "#define FROM_HEADER 0\n")
        self.write("my inc/deep/setting.h", "#define FROM_HEADER 2\n")

    def database(self, command, encoding="utf-8"):
        entry = {"directory": str(self.root / "build"), "file": "../src/a.cpp", "command": command, "extra": 1}
        self.write("build/compile_commands.json", json.dumps([entry], ensure_ascii=False).encode(encoding))

    def test_real_commands(self):
        self.write("build/flags.rsp", '-DFROM_FLAG=1\r\n"-I../my inc/deep"\r\n')
        self.write("build/pch.h", "#define FROM_FLAG 1\n")
        self.write("build/pch.h.gch", "not a precompiled header")
        folder = '"-I../my inc/deep"'
        for command in (
            f"ccache g++ -DFROM_FLAG {folder} -Werror -Wlogical-op -fno-gnu-unique -fconcepts -march=nano-x4 -o a.o -c ../src/a.cpp",
            "g++ @flags.rsp -MD -MF a.d -c ../src/a.cpp",
            f"g++ -Winvalid-pch -include pch.h {folder} -c ../src/a.cpp",
            f"clang++ -Xclang -include-pch -Xclang gone.pch -Xclang -include -Xclang pch.h -fplugin=gone.so {folder} -c ../src/a.cpp",
            'C:\\VS\\bin\\cl.exe /nologo /TP /DFROM_FLAG=1 /I"..\\my inc\\deep" /EHsc /std:c++17 /Yupch.h /c ..\\src\\a.cpp',
            f"nvcc -forward-unknown-to-host-compiler -Xcompiler=-fPIC,-DFROM_FLAG {folder} -gencode arch=compute_80,code=sm_80 -x cu -c ../src/a.cpp",
        ):
            with self.subTest(command):
                self.database(command)
                self.assertNotIn("not fully", self.assert_finds([("src/a.cpp", 7)], "-p", "build").err)
        self.assertEqual(len(list((self.root / "build").iterdir())), 4, "nothing is written into the build")

    def test_is_found_by_itself_in_any_encoding(self):
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            self.database('c++ -DFROM_FLAG "-I../my inc/deep" -c ../src/a.cpp', encoding)
            self.assert_finds([("src/a.cpp", 7)])
        self.assert_finds([("a.cpp", 7)], "a.cpp", cwd=self.root / "src")

    def test_a_source_that_it_lacks_borrows_flags(self):
        self.database('c++ -DFROM_FLAG "-I../my inc/deep" -c ../src/a.cpp')
        self.write("src/new.cpp", ONLY_WITH_FLAGS)
        self.assert_finds([("src/a.cpp", 7), ("src/new.cpp", 7)], ".")

    def test_a_unity_build_and_cpp_under_another_name(self):
        self.write("src/a.cpp", FAULTY)
        self.write("src/b.c", FAULTY)
        self.write("src/plain.c", FAULTY)
        self.write("build/unity.cxx", '#include "../src/a.cpp"\n')
        self.write(".clang-tidy", "HeaderFilterRegex: /include/\n")
        commands = ["c++ -c unity.cxx", "cc -x c++ -c ../src/b.c", "cc -c ../src/plain.c"]
        entries = [{"directory": ".", "file": command.split()[-1], "command": command} for command in commands]
        self.write("build/compile_commands.json", json.dumps(entries))
        self.assert_finds([("src/a.cpp", 5), ("src/b.c", 5)], "-p", "build")
        self.assert_finds([("src/b.c", 5)], "src/b.c", "src/plain.c")

    def test_bad_databases(self):
        for text, cause in (("[]", "no C++ source"), ('[{"directory": "/"', "malformed"), ("{}", "malformed")):
            self.write("build/compile_commands.json", text)
            self.assert_refuses(cause, "-p", "build")
        self.database("c++ @gone.rsp -c ../src/a.cpp")
        self.assert_refuses("gone.rsp", "-p", "build")
        self.database("c++ -c ../src/a.cpp")
        (self.root / "src/a.cpp").unlink()
        self.assert_refuses("does not exist", "-p", "build")

    def test_run_clang_tidy_drives_the_binary(self):
        self.database('c++ -DFROM_FLAG "-I../my inc/deep" -c ../src/a.cpp')
        command = [LLVM_BIN / "run-clang-tidy", "-p", "build", "-clang-tidy-binary", CHECKER]
        run = execute(command, self.root, {"XDG_CACHE_HOME": str(self.cache)})
        self.assertEqual((run.status, [f[1] for f in run.findings]), (1, [7]), run)

    def test_as_cmakes_clang_tidy(self):
        project = "cmake_minimum_required(VERSION 3.20)\nproject(P CXX)\nadd_library(a a.cpp)\n"
        self.write("CMakeLists.txt", project + f"target_include_directories(a SYSTEM PRIVATE {OPENCV})\n")
        self.write("a.cpp", FAULTY)
        options = [f"-DCMAKE_CXX_CLANG_TIDY={CHECKER}", f"-DCMAKE_CXX_COMPILER={LLVM_BIN / 'clang++'}"]
        self.assertEqual(execute(["cmake", "-B", "out", "-G", "Ninja", *options], self.root).status, 0)
        build = ["cmake", "--build", "out"], self.root, {"XDG_CACHE_HOME": str(self.cache)}
        run = execute(*build)
        self.assertEqual((run.status, [f[1] for f in run.findings]), (1, [5]), run)
        self.write("a.cpp", CLEAN)
        self.assertEqual(execute(*build).status, 0)


if __name__ == "__main__":
    unittest.main()
