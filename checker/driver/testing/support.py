"""What the end-to-end tests share: a scratch project, sample faults, and ways to run the checker and clang-tidy."""

import atexit
import fcntl
import os
import re
import subprocess
import sys
import tempfile
import unittest
from dataclasses import dataclass
from pathlib import Path

CHECKER = os.environ["TENSOR_TIDY"]
PLUGIN = os.environ["TENSOR_TIDY_PLUGIN"]
LLVM_BIN = Path(os.environ["LLVM_BIN"])
# New for each suite, so that neither other suites nor earlier runs change what its tests see.
HOME = tempfile.TemporaryDirectory()
atexit.register(HOME.cleanup)
# Shared by the suite's tests, so that LibTorch is precompiled once.
SHARED_CACHE = Path(HOME.name, "cache")
# The checker would take its libraries from the user's Python or conda environment, and git its settings.
ENVIRONMENT = {
    "HOME": HOME.name,
    "PATH": "/usr/bin:/bin:" + os.environ["PATH"],
    "TMPDIR": tempfile.gettempdir(),
    "LC_ALL": "C.UTF-8",
    "GIT_CONFIG_NOSYSTEM": "1",
}
REPOSITORY = Path(__file__).resolve().parents[3]

OPENCV = Path("/usr/include/opencv4")
LIBRARY_FLAGS = ["-std=gnu++17", "-isystem/usr/include/torch/csrc/api/include", f"-isystem{OPENCV}"]

FINDING = re.compile(r"^(.+?):(\d+):(\d+): (error|warning|note): (.*?)(?: \[(tensor-[a-z-]+)[^\]]*\])?$")

DANGLING = "tensor-dangling-buffer"

# A third of the cost of torch.h, for the tests that only need some finding.
HEAD = "#include <ATen/ops/from_blob.h>\n#include <vector>\n"
OPENCV_HEAD = HEAD.replace("vector", "opencv2/core.hpp")
TORCH_HEAD = "#include <torch/torch.h>\n#include <vector>\n"


def dangling(name="view"):
    """Four lines, of which the third is reported."""
    return (
        f"at::Tensor {name}() {{\n"
        "  std::vector<float> pixels(4);\n"
        "  return at::from_blob(pixels.data(), {2, 2});\n"
        "}\n"
    )


# Its site is lost with the header that would declare `Image`.
UNSEEN = "#include <gone.h>\nfloat* first(Image& image) { return image.data_ptr<float>(); }\n"
FAULTY = HEAD + dangling()
CLEAN = FAULTY.replace("2});", "2}).clone();")


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def messages(self):
        return [m for m in map(FINDING.match, self.out.split("\n")) if m]

    @property
    def findings(self):
        return [(m[1], int(m[2]), m[6]) for m in self.messages if m[6]]

    def __str__(self):
        return f"status {self.status}\n{self.out}\n{self.err}"


def execute(command, cwd, env=None, input=b"", **options):
    environment = {**ENVIRONMENT, **(env or {})}
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=environment, input=input, capture_output=True, **options)
    return Run(done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace"))


class ProjectTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.scratch = Path(folder.name).resolve()
        self.root = self.scratch / "my projéct"
        self.root.mkdir()
        (self.scratch / ".clang-tidy").write_text("InheritParentConfig: false\n")
        self.cache = SHARED_CACHE
        self.addCleanup(self.wait_for_background)

    def wait_for_background(self):
        for path in self.cache.glob("tensor-tidy/preambles/*background.lock"):
            with open(path) as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def check(self, *arguments, status=None, env=None, cwd=None, **options):
        run = execute([CHECKER, *arguments], cwd or self.root, {"XDG_CACHE_HOME": str(self.cache), **(env or {})}, **options)
        if status is not None:
            self.assertEqual(run.status, status, run)
        return run

    def clang_tidy(self, *arguments, flags=LIBRARY_FLAGS):
        return execute([LLVM_BIN / "clang-tidy", f"--load={PLUGIN}", "--quiet", *arguments, "--", *flags], self.root)

    def assert_finds(self, expected, *arguments, **options):
        """`expected` lists the file and line of each dangling buffer."""
        run = self.check(*arguments, **options)
        self.assertEqual(run.findings, [(*place, DANGLING) for place in expected], run)
        if "status" not in options:
            self.assertEqual(run.status, 1 if expected else 0, run)
        return run

    def assert_refuses(self, cause, *arguments, **options):
        run = self.check(*arguments, status=2, **options)
        self.assertIn(cause, run.err)
        self.assertEqual(run.out, "")

    def export_model(self, name):
        """Its forward() returns a tuple."""
        export = "import sys, torch; torch.jit.trace(torch.nn.MaxPool1d(1, return_indices=True), torch.ones(1, 1)).save(sys.argv[1])"
        saved = Path(HOME.name, "model.pt")
        if not saved.exists():
            self.assertEqual(execute([sys.executable, "-c", export, saved], self.root).status, 0)
        return self.write(name, saved.read_bytes())

    def git(self, *arguments, cwd=None):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "maintenance.auto=false"]
        run = execute(["git", *identity, *arguments], cwd or self.root)
        self.assertEqual(run.status, 0, run)
