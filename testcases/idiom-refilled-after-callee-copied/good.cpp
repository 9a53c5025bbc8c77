// The callee copies, so the caller may refill the buffer.
#include <torch/torch.h>

#include <vector>

struct Memory {
  void add(const torch::Tensor& state) { states.push_back(state.detach().clone()); }

  std::vector<torch::Tensor> states;
};

int main() {
  std::vector<float> state(2);
  Memory memory;
  for (int step = 1; step <= 3; ++step) {
    state.assign(2, static_cast<float>(step));
    // proved: lifetime
    memory.add(torch::from_blob(state.data(), {2}));
  }
  return torch::stack(memory.states).sum().item<float>() == 12.0f ? 0 : 1;
}
