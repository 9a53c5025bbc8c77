// Handing on what holds a dead pointer is a use of it.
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
  const Job job{(source * 2).data_ptr<float>(), 4};
  // error: tensor-dangling-buffer
  submit(job);
}

void inAnArray(const torch::Tensor& source) {
  void* buffers[] = {(source * 2).data_ptr()};
  // error: tensor-dangling-buffer
  bind(buffers);
}

void inAContainer(const torch::Tensor& source) {
  std::vector<void*> buffers;
  buffers.push_back((source * 2).data_ptr());
  // error: tensor-dangling-buffer
  queue(buffers);
}

void inAnInteger(const torch::Tensor& source) {
  const auto address = reinterpret_cast<int64_t>((source * 2).data_ptr());
  // error: tensor-dangling-buffer
  post(address);
}
