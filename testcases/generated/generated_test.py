"""Holds the checker's verdicts on random programs against their runs, and against other ways to write them.

Usage: generated_test.py [FIRST_SEED COUNT]
"""

import collections
import os
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import programs

FIRST, COUNT = map(int, sys.argv[1:3]) if len(sys.argv) == 3 else (0, 120)
BATCH = 250
BATCHES = [range(start, min(start + BATCH, FIRST + COUNT)) for start in range(FIRST, FIRST + COUNT, BATCH)]
PROPERTY_OF_REPORT = {"buffer-overrun": "size", "dtype-mismatch": "dtype", "dangling-buffer": "lifetime"}


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace")


class Generated(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def check(self, seeds, variant=programs.Variant()):
        """By seed: the verdicts as (property, verdict), and the checks that give errors."""
        text, seed_of_line = programs.source(seeds, variant)
        (self.folder / "programs.cpp").write_text(text)
        done = run(os.environ["TENSOR_TIDY"], "--sites", "--config={}", "programs.cpp", "--", "-std=c++17", cwd=self.folder)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        self.assertNotRegex(done.stderr, "not fully analysed|compile errors")
        verdicts, errors = collections.defaultdict(set), collections.defaultdict(set)
        for line, level, message in re.findall(r"^programs.cpp:(\d+):\d+: (remark|error): (.*)$", done.stdout, re.M):
            seed = seed_of_line[int(line)]
            if level == "remark":
                verdicts[seed].update(re.findall(r"[:;] (\w+) (proved|faulty|unknown)", message))
            else:
                errors[seed].add(message.rpartition("[")[2][:-1])
        self.assertEqual(sorted(verdicts), list(seeds), "each program has a site")
        return verdicts, errors

    def watch(self, seeds):
        """By seed: the kinds of report on any input, under tensorsan with ASan and UBSan."""
        (self.folder / "main.cpp").write_text(programs.source(seeds)[0] + programs.main_function(seeds))
        flags = shlex.split(run(os.environ["TENSORSAN"], "--cxxflags", cwd=self.folder).stdout)
        built = run(os.environ["LLVM_BIN"] + "/clang++", "-std=c++17", "-w", *flags, "main.cpp", "-ltorch_cpu", "-lc10", cwd=self.folder)
        self.assertEqual(built.returncode, 0, built.stderr)
        reports, log = collections.defaultdict(set), run("./a.out", cwd=self.folder).stderr
        self.assertTrue("all have run" in log, log[-3000:])
        for started, kind in re.findall(r"^program (\d+)$|ERROR: \w+Sanitizer: ([a-z-]+)", log, re.M):
            if started:
                seed = int(started)
            else:
                reports[seed].add(kind)
        return reports

    def test_every_error_happens_and_nothing_proved_fails(self):
        counts = collections.Counter()
        for seeds in BATCHES:
            (verdicts, errors), reports = self.check(seeds), self.watch(seeds)
            for seed in seeds:
                is_proved = all(verdict == "proved" for _, verdict in verdicts[seed])
                counts["error" if errors[seed] else "proved" if is_proved else "unknown", bool(reports[seed])] += 1
                with self.subTest(seed=seed):
                    program = programs.Writer(seed).write(programs.Variant())
                    self.assertTrue(reports[seed] or not errors[seed], f"{errors[seed]} never happens in\n{program}")
                    for kind in reports[seed]:
                        self.assertFalse((PROPERTY_OF_REPORT[kind], "proved") in verdicts[seed], f"{kind} happens in\n{program}")
        print("(verdict, fails at run time):", sorted(counts.items()))
        self.assertGreater(min(counts["error", True], counts["proved", False]), COUNT // 10, "the checker decides too little")

    def test_no_other_way_to_write_a_program_changes_a_verdict(self):
        variants = programs.Variant(names=programs.MISLEADING), programs.Variant(reordered=True), programs.Variant(padded=True)
        for seeds in BATCHES:
            verdicts, errors = self.check(seeds)
            for variant in variants:
                other_verdicts, other_errors = self.check(seeds, variant)
                for seed in seeds:
                    changed = verdicts[seed] ^ other_verdicts[seed] | errors[seed] ^ other_errors[seed]
                    with self.subTest(seed=seed, reordered=variant.reordered, padded=variant.padded):
                        self.assertFalse(changed, programs.Writer(seed).write(programs.Variant()))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
