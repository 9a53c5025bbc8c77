// The helper looks up the entry.
#include <torch/script.h>
#include <torch/torch.h>

// proved: kind
torch::Tensor mainOutput(const torch::IValue& result) { return result.toGenericDict().at("out").toTensor(); }

int main() {
  torch::jit::Module net("net");
  net.define("def forward(self, x) -> Dict[str, Tensor]:\n  return {'out': x, 'aux': -x}\n");
  // proved: kind
  return mainOutput(net.forward({torch::ones({2})})).sum().item<float>() == 2.0f ? 0 : 1;
}
