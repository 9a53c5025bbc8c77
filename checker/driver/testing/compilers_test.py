"""What the real compiler would define or supply: the macros of its flags, OpenMP, CUDA and HIP."""

import os
import unittest
from pathlib import Path

from support import CLEAN, FAULTY, HEAD, ProjectTest, dangling

TORCHES = [[]] + [["--torch", prefix] for prefix in [os.environ.get("TORCH2_PREFIX")] if prefix]
needs_toolkit = unittest.skipUnless(Path("/usr/local/cuda/include/cuda_runtime.h").exists(), "no CUDA toolkit")


def behind(condition):
    """The fault is on line 6."""
    return f"{HEAD}#if {condition}\n{dangling()}#endif\n"


class Macros(ProjectTest):
    def test_flags_that_define_a_macro(self):
        for condition, on, off in (
            ("_OPENMP >= 201307", "-fopenmp", "-fopenmp -fno-openmp"),
            ("defined(_OPENMP)", "nvcc -Xcompiler=-fPIC,-fopenmp=libomp", "-fopenmp-simd"),
            ("defined(_REENTRANT)", "-pthread", "-pthread -U_REENTRANT"),
            ("defined(__OPTIMIZE__)", "-O2", "-O2 -O0"),
            ("defined(__FAST_MATH__)", "-Ofast", "-O3"),
            ("defined(__SANITIZE_ADDRESS__)", "-fsanitize=undefined,address", "-fsanitize=undefined"),
        ):
            with self.subTest(on):
                self.write("a.cpp", behind(condition))
                self.assert_finds([("a.cpp", 6)], "a.cpp", "--", *on.split())
                self.assert_finds([], "a.cpp", "--", *off.split())

    def test_openmp_needs_no_header_of_the_compilers(self):
        self.write("team.h", "#ifdef _OPENMP\n#include <omp.h>\n#define THREADS omp_get_max_threads()\n#endif\n")
        loop = "void fill(float* out) {\n#pragma omp parallel for\n  for (int i = 0; i < THREADS; ++i) out[i] = 0;\n}\n"
        self.write("a.cpp", CLEAN + '#include "team.h"\n#include <ATen/Parallel.h>\n' + loop)
        self.assert_finds([], "a.cpp", "--", "-fopenmp")

    def test_switches_of_any_name_and_form(self):
        heads = ("#ifdef __ENABLE_TORCH__", "#if defined(_WITH_ML) && defined(NETS) && !defined(SLIM)", "#if HAVE_TORCH > 0",
                 "#if defined(__cplusplus) && USE_TORCH", "#ifndef TORCH_ON\nint none;\n#else")  # fmt: skip
        for index, head in enumerate(heads):
            self.write(f"{index}.cpp", f"{head}\n{FAULTY}#endif\n")
        self.assert_finds([(f"{index}.cpp", 6 + head.count("\n")) for index, head in enumerate(heads)])

    def test_another_platform_is_no_switch(self):
        for name in ("_WIN32", "_MSC_VER", "__APPLE__", "__ANDROID__", "__CUDA_ARCH__", "__FreeBSD__", "__riscv"):
            self.write(f"{name}.cpp", f"#ifdef {name}\n{FAULTY}#endif\n")
        self.assert_finds([])


class Gpu(ProjectTest):
    def test_host_code_behind_the_compilers_macros(self):
        self.write("a.cu", behind("defined(__CUDACC__) && __CUDACC_VER_MAJOR__ >= 11 && !defined(__HIPCC__)"))
        self.write("b.hip", behind("defined(__HIPCC__) && !defined(__CUDACC__)"))
        self.write("c.h", behind("defined(__CUDACC__)"))
        self.write("c.cu", '#include "c.h"\n')
        self.write("device.cu", behind("defined(__CUDA_ARCH__)"))
        self.write("host.cpp", behind("defined(__CUDACC__) || defined(__HIPCC__)"))
        self.assertNotIn("not fully", self.assert_finds([("a.cu", 6), ("b.hip", 6), ("c.h", 6)]).err)
        for flags in ("-x cu", "-x hip", "hipcc"):
            self.assert_finds([("host.cpp", 6)], "host.cpp", "--", *flags.split())

    def test_what_nvcc_declares_needs_no_other_compilers_substitute(self):
        self.write("a.cu", HEAD + """#ifndef __CUDACC__
inline int max(int a, int b) { return a > b ? a : b; }
inline float rsqrtf(float x) { return 1 / sqrtf(x); }
#endif
inline __host__ __device__ float scale(int n) { return rsqrtf(max(n, 1)); }
using namespace std;
size_t blocks(size_t count, long most) { return min(count, most) + min(count, count); }
""")
        for environment in ({}, {"CUDA_HOME": str(self.scratch)}):
            self.assert_finds([], env=environment)

    def test_restricted_accessors_and_launch_bounds(self):
        self.write("a.cu", """#include <ATen/ops/ones.h>
using Row = at::PackedTensorAccessor32<float, 1, at::RestrictPtrTraits>;
C10_DEVICE int lane() { return threadIdx.x; }
C10_LAUNCH_BOUNDS_1(32) __global__ void fill(Row row) { row[lane()] = 1; }
void launch() {
  at::Tensor counts = at::ones({32}, at::kLong);
  fill<<<1, 32>>>(counts.packed_accessor32<float, 1, at::RestrictPtrTraits>());
}
""")
        for torch in TORCHES:
            run = self.check(*torch, status=1)
            self.assertEqual(run.findings, [("a.cu", 7, "tensor-dtype-mismatch")], run)
            self.assertNotIn("not fully", run.err)

    def test_headers_that_only_a_gpu_build_generates(self):
        includes = "#include <c10/cuda/CUDAMacros.h>\n#include <ATen/cuda/CUDAConfig.h>\n#if AT_ROCM_ENABLED()\n#endif\n"
        self.write("a.cpp", includes + "C10_CUDA_API void launch();\n")
        for torch in TORCHES:
            self.assert_finds([], *torch)

    @needs_toolkit
    def test_the_toolkit_named_or_not(self):
        self.write("a.cu", "#include <c10/cuda/CUDAStream.h>\n#include <THC/THCAtomics.cuh>\n#include <THC/THCDeviceUtils.cuh>\n" + CLEAN)
        for flags in ([], ["--", "-I."], ["--", "-I/usr/local/cuda/include"]):
            self.assert_finds([], *flags)


if __name__ == "__main__":
    unittest.main()
