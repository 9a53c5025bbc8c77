#include "checker/driver/parse/stand_in_headers.h"

#include <clang/Frontend/CompilerInvocation.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/Support/MemoryBuffer.h>

#include <array>

namespace tensor_tidy::driver {
namespace {

constexpr llvm::StringLiteral kStandInFolder = "/<stand-in headers>";

constexpr auto kStandInHeaders = std::to_array<std::pair<llvm::StringLiteral, llvm::StringLiteral>>({
    // These three only choose how symbols are exported.
    {"c10/cuda/impl/cuda_cmake_macros.h", ""},
    {"c10/hip/impl/hip_cmake_macros.h", ""},
    {"c10/xpu/impl/xpu_cmake_macros.h", ""},
    {"ATen/cuda/CUDAConfig.h", R"(
#define AT_CUDNN_ENABLED() __has_include(<cudnn.h>)
#define AT_CUSPARSELT_ENABLED() 0
#define AT_HIPSPARSELT_ENABLED() 0
#define AT_MAGMA_ENABLED() 0
#define AT_ROCM_ENABLED() 0
)"},
    {"THC/THCAtomics.cuh", "#include <ATen/cuda/Atomic.cuh>\n"},
    {"THC/THCDeviceUtils.cuh", "#include <ATen/cuda/DeviceUtils.cuh>\n"},
    {"omp.h", R"(
#ifndef __tensor_tidy_omp
#define __tensor_tidy_omp
extern "C" {
struct omp_lock_t { void* state; };
struct omp_nest_lock_t { void* state; };
enum omp_sched_t { omp_sched_static = 1, omp_sched_dynamic, omp_sched_guided, omp_sched_auto };
int omp_get_thread_num(), omp_get_num_threads(), omp_get_max_threads(), omp_get_num_procs(), omp_get_thread_limit();
int omp_in_parallel(), omp_in_final(), omp_get_dynamic(), omp_get_nested(), omp_get_cancellation();
int omp_get_level(), omp_get_active_level(), omp_get_max_active_levels();
int omp_get_ancestor_thread_num(int), omp_get_team_size(int), omp_get_num_teams(), omp_get_team_num();
int omp_get_num_devices(), omp_get_default_device(), omp_get_initial_device(), omp_is_initial_device();
void omp_set_num_threads(int), omp_set_dynamic(int), omp_set_nested(int), omp_set_max_active_levels(int);
void omp_set_default_device(int), omp_set_schedule(omp_sched_t, int), omp_get_schedule(omp_sched_t*, int*);
void omp_init_lock(omp_lock_t*), omp_destroy_lock(omp_lock_t*), omp_set_lock(omp_lock_t*), omp_unset_lock(omp_lock_t*);
void omp_init_nest_lock(omp_nest_lock_t*), omp_destroy_nest_lock(omp_nest_lock_t*);
void omp_set_nest_lock(omp_nest_lock_t*), omp_unset_nest_lock(omp_nest_lock_t*);
int omp_test_lock(omp_lock_t*), omp_test_nest_lock(omp_nest_lock_t*);
double omp_get_wtime(), omp_get_wtick();
}
#endif
)"},
});

}  // namespace

void addStandInHeaders(clang::CompilerInvocation& invocation) {
  for (const auto& [name, text] : kStandInHeaders) {
    const std::string path = (kStandInFolder + "/" + name).str();
    invocation.getPreprocessorOpts().addRemappedFile(path, llvm::MemoryBuffer::getMemBuffer(text, path).release());
  }
  invocation.getHeaderSearchOpts().AddPath(kStandInFolder, clang::frontend::After, /*IsFramework=*/false,
                                           /*IgnoreSysRoot=*/true);
}

}  // namespace tensor_tidy::driver
