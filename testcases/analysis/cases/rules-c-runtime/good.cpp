// Memory from the C and CUDA runtimes, used as it was allocated.
// run: never
#include <sys/mman.h>
#include <torch/torch.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <istream>
#include <vector>
using torch::Tensor;

void sink(const Tensor&);

// The CUDA runtime is known by its functions' names, so the tests need no toolkit.
extern "C" int cudaMalloc(void** pointer, size_t bytes);
extern "C" int cudaFree(void* pointer);
extern "C" int cudaMemcpy(void* to, const void* from, size_t bytes, int kind);
constexpr int kDeviceToHost = 2;

void callocOfFloats() {
  void* memory = std::calloc(16, sizeof(float));
  // proved: size, layout
  sink(torch::from_blob(memory, {16}, torch::kFloat));
  std::free(memory);
}

void alignedAllocLargeEnough() {
  void* memory = std::aligned_alloc(64, 128);
  // proved: size, layout
  sink(torch::from_blob(memory, {32}, torch::kFloat));
  std::free(memory);
}

void posixMemalignLargeEnough() {
  void* memory = nullptr;
  if (posix_memalign(&memory, 64, 128) != 0) return;
  // proved: size, layout
  sink(torch::from_blob(memory, {32}, torch::kFloat));
  std::free(memory);
}

void viewFromAfterRealloc() {
  void* memory = std::calloc(4, sizeof(float));
  void* grown = std::realloc(memory, 4096);
  // proved: size, layout
  const Tensor view = torch::from_blob(grown, {4}, torch::kFloat);
  sink(view);
  std::free(grown);
}

void unmappedAfterUse() {
  void* memory = mmap(nullptr, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  // proved: size, layout
  const Tensor view = torch::from_blob(memory, {4}, torch::kFloat);
  sink(view);
  munmap(memory, 4096);
}

void operatorNewFreedByOperatorDelete() {
  const auto release = [](void* memory) { ::operator delete(memory); };
  // proved: size, layout, lifetime
  sink(torch::from_blob(::operator new(16), {4}, release, torch::kFloat));
}

void mallocFreedByFree() {
  const auto release = [](void* memory) { std::free(memory); };
  // proved: size, layout, lifetime
  sink(torch::from_blob(std::malloc(16), {4}, release, torch::kFloat));
}

void deleterFreesNothing() {
  float values[4] = {};
  // proved: dtype, size, layout
  sink(torch::from_blob(values, {4}, [](void*) {}));
}

void oneDeleterForOneBlock() {
  void* memory = std::calloc(4, sizeof(float));
  // proved: size, layout, lifetime
  const Tensor first = torch::from_blob(memory, {4}, std::free, torch::kFloat);
  // proved: size, layout
  sink(torch::from_blob(memory, {2}, torch::kFloat));
}

void deviceMemoryFreedByCudaFree() {
  void* memory = nullptr;
  cudaMalloc(&memory, 16);
  const auto options = torch::dtype(torch::kFloat).device(torch::kCUDA);
  // proved: size, layout, lifetime
  sink(torch::from_blob(memory, {4}, [](void* block) { cudaFree(block); }, options));
}

void deviceMemoryFreedAfterUse() {
  void* memory = nullptr;
  cudaMalloc(&memory, 16);
  // proved: size, layout
  const Tensor view = torch::from_blob(memory, {4}, torch::dtype(torch::kFloat).device(torch::kCUDA));
  sink(view);
  cudaFree(memory);
}

void downloadFitsHostArray() {
  const Tensor scores = torch::ones({8}, torch::kCUDA);
  float host[8];
  // proved: dtype, size, layout, lifetime
  cudaMemcpy(host, scores.data_ptr(), scores.nbytes(), kDeviceToHost);
}

void memmoveIntoWritableTable() {
  static float table[4] = {};
  const float values[4] = {1, 2, 3, 4};
  // proved: dtype, size, layout, lifetime
  const Tensor view = torch::from_blob(const_cast<float*>(table), {4});
  // proved: dtype, size, layout, lifetime
  std::memmove(view.data_ptr(), values, sizeof values);
}

void memsetOfLivingTensor() {
  Tensor values = torch::ones({4});
  void* data = values.data_ptr();
  values.mul_(2);
  std::memset(data, 0, 16);
}

void freadFillsTensor(std::FILE* file) {
  const Tensor values = torch::empty({8});
  // proved: dtype, size, layout, lifetime
  std::fread(values.data_ptr(), sizeof(float), 8, file);
}

void fwriteOfPackedTensor(std::FILE* file) {
  const Tensor table = torch::ones({2, 3}).t().contiguous();
  // proved: dtype, size, layout, lifetime
  std::fwrite(table.data_ptr(), sizeof(float), 6, file);
}

void streamReadFillsTensor(std::istream& stream) {
  const Tensor values = torch::empty({8});
  // proved: dtype, size, layout, lifetime
  stream.read(static_cast<char*>(values.data_ptr()), 32);
}

void copyCountsBytes(const float* source) {
  const Tensor values = torch::empty({8});
  // proved: dtype, layout, lifetime
  std::memcpy(values.data_ptr(), source, values.nbytes());
}

float* mapFloats(size_t count) {
  return static_cast<float*>(
      mmap(nullptr, count * sizeof(float), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
}

Tensor mappingGivenToMunmap() {
  // proved: size, layout, lifetime
  return torch::from_blob(mapFloats(4), {4}, [](void* memory) { munmap(memory, 16); }, torch::kFloat);
}

void tailOfMappingGivenBackUnderView() {
  constexpr size_t kHalf = 16384;
  float* values = mapFloats(2 * kHalf);
  // proved: size, layout
  const Tensor view = torch::from_blob(values, {4}, torch::kFloat);
  munmap(values + kHalf, kHalf * sizeof(float));
  sink(view);
}
