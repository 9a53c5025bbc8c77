#!/usr/bin/env python3
"""Shows how tensor-tidy's time and memory grow with a generated project, and that it finds every planted fault."""

import argparse
import sys
import tempfile
from pathlib import Path

from speed import measure

FILES_PER_FOLDER = 20
FAULT_EVERY = 100


def generate(project: Path, count: int) -> None:
    for number in range(count):
        module = project / f"module{number // FILES_PER_FOLDER}"
        for folder in ("include", "src"):
            (module / folder).mkdir(parents=True, exist_ok=True)
        (module / f"include/part{number}.h").write_text(
            f"#pragma once\n#include <torch/torch.h>\ntorch::Tensor wrap{number}(float* data, int count);\n"
        )
        # Each source calls the next, and the fault shows only with both.
        callee = (number + 1) % count
        size = 4 if number % FAULT_EVERY else 5
        (module / f"src/part{number}.cpp").write_text(
            f'#include "part{number}.h"\n#include "part{callee}.h"\n'
            f"torch::Tensor wrap{number}(float* data, int count) {{ return torch::from_blob(data, {{count}}).clone(); }}\n"
            f"torch::Tensor part{number}() {{\n  std::vector<float> values(4);\n"
            f"  return wrap{callee}(values.data(), {size});\n}}\n"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[500, 2000], help="numbers of LibTorch sources")
    parser.add_argument("--build", type=Path, default="build", help="tensor-tidy's build folder")
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    print("| Files | Empty cache | Unchanged | Peak memory per process |\n|---|---|---|---|")
    for count in args.sizes:
        with tempfile.TemporaryDirectory() as work:
            project, cache = Path(work, "project"), Path(work, "cache")
            generate(project, count)
            command = [str(args.build / "bin/tensor-tidy"), f"-j{args.jobs}", str(project)]
            cold, warm = measure(command, cache), measure(command, cache)
        planted = len(range(0, count, FAULT_EVERY))
        if any(run.output.count("[tensor-buffer-overrun]") != planted for run in (cold, warm)):
            sys.exit(f"{planted} faults were planted, but:\n{cold.output[-2000:]}")
        print(f"| {count} | {cold.seconds:.1f} s | {warm.seconds:.2f} s | {cold.megabytes:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
