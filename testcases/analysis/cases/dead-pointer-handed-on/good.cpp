// The tensor outlives whatever holds its pointer.
// run: never
#include <torch/script.h>

#include <vector>

struct Job {
  float* input;
  int count;
};
void submit(const Job& job);
void bind(void** buffers);
void queue(const std::vector<void*>& buffers);
void post(int64_t address);

void inAStruct(const torch::Tensor& source) {
  const torch::Tensor doubled = source * 2;
  const Job job{doubled.data_ptr<float>(), 4};
  submit(job);
}

void inAnArray(const torch::Tensor& source) {
  const torch::Tensor doubled = source * 2;
  void* buffers[] = {doubled.data_ptr()};
  bind(buffers);
}

void inAContainer(const torch::Tensor& source) {
  const torch::Tensor doubled = source * 2;
  std::vector<void*> buffers;
  buffers.push_back(doubled.data_ptr());
  queue(buffers);
}

void inAnInteger(const torch::Tensor& source) {
  const torch::Tensor doubled = source * 2;
  const auto address = reinterpret_cast<int64_t>(doubled.data_ptr());
  post(address);
}
