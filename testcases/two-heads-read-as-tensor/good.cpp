// The pair is unpacked.
#include <torch/script.h>
#include <torch/torch.h>

int main() {
  torch::jit::Module policy("policy");
  policy.define(R"(
def forward(self, observation):
    return torch.softmax(observation, 0), observation.sum()
)");
  // proved: kind
  const torch::IValue result = policy.forward({torch::ones({4})});
  // proved: kind
  const torch::Tensor actions = result.toTuple()->elements()[0].toTensor();
  return actions.size(0) == 4 ? 0 : 1;
}
