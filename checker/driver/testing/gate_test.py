"""Configuration, fixes and baselines."""

import json
import unittest

import yaml
from support import CLEAN, DANGLING, FAULTY, LLVM_BIN, HEAD, REPOSITORY, ProjectTest, dangling, execute

FOUND = [("a.cpp", 5)]
WARNED = HEAD + "at::Tensor wrap(void* memory) { return at::from_blob(memory, {4}).clone(); }\n"


class Conventions(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("a.cpp", FAULTY)

    def test_checks_in_a_file(self):
        for checks, expected in (
            ("-*,bugprone-*,vendor-*,tensorrt-*", FOUND),
            ("-*,bugprone-*,-tensor-unchecked-*", FOUND),
            ("tensor-*,-*", FOUND),
            ("-*,tensor-dangling-*", FOUND),
            ("-*,tensor-dtype-mismatch", []),
            ("-tensor-dangling-buffer", []),
        ):
            with self.subTest(checks):
                self.write(".clang-tidy", f"Checks: '{checks}'\n")
                self.assert_finds(expected)
        self.assert_finds(FOUND, "--checks=tensor-dangling-buffer")

    def test_nested_files_inherit_only_when_they_say_so(self):
        self.write(".clang-tidy", "Checks: -tensor-dangling-buffer\n")
        for folder, text in (("own", "Checks: -*\n"), ("heir", "InheritParentConfig: true\n")):
            self.write(f"{folder}/.clang-tidy", text)
            self.write(f"{folder}/a.cpp", FAULTY)
        self.assert_finds([("own/a.cpp", 5)])

    def test_mistakes_are_errors(self):
        self.assert_refuses("no checks are enabled", "--checks=-*")
        self.assert_refuses("did you mean 'tensor-dangling-buffer'", "--checks=-*,tensor-danglin-buffer")
        for text, cause in (
            ("Checks: '-tenser-dtype-mismatch'", "did you mean 'tensor-dtype-mismatch'"),
            ("CheckOptions: {tensor-tidy.Device: cpu}", "did you mean 'tensor-tidy.Devices'"),
            ("Checks: [a\nb: c", "malformed configuration"),
            ("Cheks: '*'", "Cheks"),
            ("HeaderFilterRegex: '('", "bad header filter"),
        ):
            self.write(".clang-tidy", text + "\n")
            self.assert_refuses(cause)

    def test_the_plugin_refuses_a_misspelt_option(self):
        self.write(".clang-tidy", "Checks: '-*,tensor-*'\nCheckOptions: {tensor-tidy.Device: cpu}\n")
        self.write("a.cpp", "int main() {}\n")
        run = self.clang_tidy("a.cpp")
        self.assertEqual(run.status, 1, run)
        self.assertIn("did you mean 'tensor-tidy.Devices'", run.out)

    def test_the_plugin_leaves_other_checks_their_findings(self):
        self.write("a.cpp", FAULTY + "int* pointer = 0;\n")
        run = self.clang_tidy("--checks=-*,modernize-use-nullptr,tensor-*", "a.cpp")
        self.assertIn("[modernize-use-nullptr]", run.out)
        self.assertEqual((run.status, [f[1] for f in run.findings]), (1, [5]), run)

    def test_devices_mean_the_same_to_the_binary_and_the_plugin(self):
        self.write("a.cpp", FAULTY.replace("view()", "view(at::Device device)").replace("2});", "2}).to(device);"))
        self.assert_finds(FOUND, "--devices=cpu,cuda")
        for devices, lines in (("cpu, cuda", [5]), ("cuda", [])):
            self.write(".clang-tidy", f"Checks: '-*,tensor-*'\nCheckOptions:\n  tensor-tidy.Devices: {devices}\n")
            for run in (self.check(), self.clang_tidy("a.cpp")):
                self.assertEqual([line for _, line, _ in run.findings], lines, run)
        self.assertEqual(self.clang_tidy("--verify-config").status, 0)

    def test_models_mean_the_same_to_the_binary_and_the_plugin(self):
        self.export_model("m.pt")
        self.write("a.cpp", "#include <torch/script.h>\nat::Tensor run(const char* path, at::Tensor input) {\n"
                   "  return torch::jit::load(path).forward({input}).toTensor();\n}\n")  # fmt: skip
        self.assertEqual(self.check("-j1").findings, [("a.cpp", 3, "tensor-unchecked-ivalue")])
        runs = [self.check("--model=m.pt")]
        self.write(".clang-tidy", "Checks: '-*,tensor-*'\nCheckOptions:\n  tensor-tidy.Models: m.pt\n")
        for run in (*runs, self.check(), self.clang_tidy("a.cpp")):
            self.assertEqual([check for _, _, check in run.findings], ["tensor-ivalue-mismatch"], run)

    def test_a_model_must_be_one(self):
        self.write("export.py", "import torch\n")
        self.assert_refuses("not a TorchScript archive", "--model=export.py")
        self.write(".clang-tidy", "Checks: '-*,tensor-*'\nCheckOptions:\n  tensor-tidy.Models: export.py\n")
        self.write("a.cpp", "int main() {}\n")
        self.assert_refuses("not a TorchScript archive")
        run = self.clang_tidy("a.cpp")
        self.assertEqual((run.status, "not a TorchScript archive" in run.out), (1, True), run)

    def test_a_model_must_be_loaded(self):
        both = [f"--model={self.export_model(name)}" for name in ("det/m.pt", "cls/m.pt")]
        self.write("a.cpp", CLEAN)
        self.assert_refuses("loads the model det/m.pt", both[0], "--allow-incomplete")
        loads = '#include <torch/script.h>\nvoid run(char** paths) { torch::jit::load(%s); torch::jit::load(%s); }\n'
        self.write("b.cpp", loads % ("paths[0]", "paths[1]"))
        self.assert_refuses("loads the model cls/m.pt", "-j1", *both)
        self.write("b.cpp", loads % ('"/opt/det/m.pt"', '"/opt/cls/m.pt"'))
        for _ in ("parsed", "from the cache"):
            self.assert_finds([], *both)

    def test_a_configured_model_may_be_for_a_part_that_is_not_checked(self):
        self.export_model("m.pt")
        self.write("a.cpp", CLEAN)
        self.write(".clang-tidy", "CheckOptions:\n  tensor-tidy.Models: m.pt\n")
        self.assert_finds([], "a.cpp")
        self.assert_refuses("loads the model m.pt", ".")

    def test_header_filters_see_the_names_that_the_plugin_sees(self):
        self.write("src/a.cpp", '#include "view.h"\n#include "near.h"\n')
        self.write("include/view.h", HEAD + "inline " + dangling())
        self.write("src/near.h", "inline " + dangling("near"))
        view, near = ("include/view.h", 5), ("src/near.h", 3)

        def configure(folder, text):
            entry = {"directory": str(self.root / "build"), "file": "../src/a.cpp", "arguments": ["c++", f"-I{folder}", "../src/a.cpp"]}
            self.write("build/compile_commands.json", json.dumps([entry]))
            self.write(".clang-tidy", text + "\n")

        (self.root / "linked").symlink_to("include")
        for folder, text, expected in (
            ("../include", r"HeaderFilterRegex: '^\.\./include/'", [view]),
            ("../include", r"HeaderFilterRegex: '^\.\./src/'", [near]),
            ("../src/../include", r"HeaderFilterRegex: 'src/\.\./'", [view]),
            (self.root / "linked", "HeaderFilterRegex: /linked/", [view]),
            (self.root / "include", "HeaderFilterRegex: ^include/", [view]),
            ("../include", r"ExcludeHeaderFilterRegex: '^\.\./include/'", [near]),
            (self.root / "include", r"ExcludeHeaderFilterRegex: '^\.\./'", [view]),
        ):
            with self.subTest(text):
                configure(folder, text)
                self.assert_finds(expected, "-p", "build")

    def test_header_filter(self):
        self.write("a.cpp", '#include "lib/view.h"\n')
        self.write("lib/view.h", HEAD + "inline " + dangling())
        for pattern, expected in (("", [("lib/view.h", 5)]), ("/lib/", [("lib/view.h", 5)]), ("/src/", [])):
            self.write(".clang-tidy", f"HeaderFilterRegex: '{pattern}'\n")
            self.assert_finds(expected)

    def test_warnings_fail_only_when_asked(self):
        self.write("a.cpp", WARNED)
        self.assertIn("warning: ", self.check(status=0).out)
        self.check("--fail-on=warning", status=1)
        self.write(".clang-tidy", "WarningsAsErrors: 'tensor-unchecked-*'\n")
        self.assertIn("error: ", self.check(status=1).out)

    def test_nolint(self):
        line = "  return at::from_blob(pixels.data(), {2, 2});"
        for replacement in (
            line + "  // NOLINT",
            line + f"  // NOLINT(bugprone-x, {DANGLING})",
            "  // NOLINTNEXTLINE(tensor-*)\n" + line,
            f"  // NOLINTBEGIN({DANGLING})\n{line}\n  // NOLINTEND({DANGLING})",
        ):
            self.write("a.cpp", FAULTY.replace(line, replacement))
            self.assert_finds([])
        self.write("a.cpp", FAULTY.replace(line, line + "  // NOLINT(tensor-dtype-mismatch)"))
        self.assert_finds(FOUND)
        self.write("a.cpp", FAULTY + "// NOLINTBEGIN\n")
        self.assertIn("a.cpp:7:4: unmatched 'NOLINTBEGIN'", self.assert_finds(FOUND).err)

    def test_help_and_pages(self):
        lines = self.check("--help", status=0).out.splitlines()
        self.assertTrue(len(lines) <= 24 and max(map(len, lines)) <= 80, "fits on a screen")
        self.assertIn("LLVM 22", self.check("--version", status=0).out)
        names = [line.split()[0] for line in self.check("--list-checks", status=0).out.splitlines()]
        self.assertEqual(sorted(names), sorted(page.stem for page in REPOSITORY.glob("docs/checks/tensor-*.md")))
        for name in names:
            self.assertEqual(self.check("--explain", name).out, (REPOSITORY / f"docs/checks/{name}.md").read_text())
        self.assert_refuses("did you mean 'tensor-bad-deleter'", "--explain=tensor-bad-deletr")


class Fixing(ProjectTest):
    BEFORE = HEAD + "// größe\nat::Tensor convert(at::Tensor t) {\n  t.to(at::kFloat);\n  return t;\n}\n"
    AFTER = BEFORE.replace("  t.to", "  t = t.to")

    def test_keeps_encoding_line_endings_mode_and_links(self):
        forms = [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("latin-1", "\r\n"), ("utf-16", "\r\n")]
        for encoding, ending in forms:
            self.write(f"{encoding}.cpp", self.BEFORE.replace("\n", ending).encode(encoding)).chmod(0o751)
        (self.root / "link.cpp").symlink_to("utf-8.cpp")
        for fixed in ("fixed 4 findings", "fixed 0 findings"):
            self.assertIn(fixed, self.check("--fix", status=0).err)
            for encoding, ending in forms:
                path = self.root / f"{encoding}.cpp"
                self.assertEqual(path.read_bytes(), self.AFTER.replace("\n", ending).encode(encoding))
                self.assertEqual(path.stat().st_mode & 0o777, 0o751)
        self.assertTrue((self.root / "link.cpp").is_symlink())
        self.assertEqual(len(list(self.root.iterdir())), 5)

    def test_diff_changes_nothing_and_applies(self):
        source = self.write("my dir/é.cpp", self.BEFORE)
        patch = self.check("--diff", status=1).out
        self.assertEqual(source.read_text(), self.BEFORE)
        self.assertEqual(execute(["git", "apply"], self.root, input=patch.encode()).status, 0, patch)
        self.assertEqual(source.read_text(), self.AFTER)

    def test_exported_fixes_apply(self):
        source = self.write("a.cpp", self.BEFORE)
        exported = self.write("fixes/a.yaml", "")
        self.check(f"--export-fixes={exported}", status=1)
        self.assertEqual(yaml.safe_load(exported.read_text())["Diagnostics"][0]["DiagnosticName"], "tensor-discarded-result")
        self.assertEqual(execute([LLVM_BIN / "clang-apply-replacements", "fixes"], self.root).status, 0)
        self.assertEqual(source.read_text(), self.AFTER)

    # The fix adds a dtype, under a name that the rest of the file forbids.
    BREAKS = "#pragma GCC poison kDouble kFloat64\n"
    MISTYPED = "inline at::Tensor wrap(double* values) { return at::from_blob(values, {4}).clone(); }\n"

    def test_a_file_that_would_not_compile_is_left_and_the_others_are_fixed(self):
        texts = {"a.cpp": self.BEFORE + '#include "wrap.h"\n', "b.cpp": self.BEFORE, "wrap.h": self.BREAKS + self.MISTYPED}
        for name, text in texts.items():
            self.write(name, text)
        self.assertEqual(self.check("--diff", status=1).out.count("+++"), 2)
        self.check("--export-fixes=fixes.yaml", status=1)
        exported = yaml.safe_load((self.root / "fixes.yaml").read_text())["Diagnostics"]
        self.assertEqual([bool(item["DiagnosticMessage"]["Replacements"]) for item in exported], [True, True, False])
        run = self.check("--fix", status=1)
        self.assertRegex(run.err, r"wrap.h is left as it was, .*: wrap.h:2:\d+: .*poisoned")
        self.assertEqual(run.findings, [("wrap.h", 2, "tensor-dtype-mismatch")])
        for name, text in texts.items():
            self.assertEqual((self.root / name).read_text(), text.replace("  t.to", "  t = t.to"))

    def test_a_headers_fix_must_suit_a_source_that_is_not_checked(self):
        header = self.write("wrap.h", self.MISTYPED)
        self.write("a.cpp", HEAD + '#include "wrap.h"\n')
        other = self.write("b.cpp", HEAD + self.BREAKS + '#include "wrap.h"\n')
        self.assertIn("is left as it was", self.check("--fix", "a.cpp", status=1).err)
        self.assertEqual(header.read_text(), self.MISTYPED)
        other.write_text(HEAD + '#include "wrap.h"\nint broken = ;\n')
        self.assertIn("fixed 1 finding", self.check("--fix", "a.cpp", status=0).err, "an old error is no obstacle")

    def test_through_clang_tidy(self):
        source = self.write("a.cpp", self.BEFORE)
        self.clang_tidy("--checks=-*,tensor-*", "--fix", "a.cpp")
        self.assertEqual(source.read_text(), self.AFTER)


class Outputs(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("b.cpp", "int main() {}\n")

    def test_no_file_of_another_kind_is_replaced(self):
        self.check("--write-baseline=known.json", "--export-fixes=fixes.yaml", status=0)
        others = {"a.cpp": FAULTY, "empty.h": "", "CMakeLists.txt": "project(P)\n", "compile_commands.json": "[]\n",
                  "package.json": '{"scripts": {"tensor-tidy-baseline": "make"}}', "ci.yaml": "---\nstages: []\n"}  # fmt: skip
        for name, text in others.items():
            self.write(name, text)
        (self.root / "link.json").symlink_to("a.cpp")
        for option, own in (("--write-baseline", "known.json"), ("--export-fixes", "fixes.yaml")):
            for name in {*others, "link.json", "known.json", "fixes.yaml"} - {own}:
                before = (self.root / name).read_bytes()
                self.assert_refuses("would replace", option, name, "b.cpp")
                self.assertEqual((self.root / name).read_bytes(), before)
            self.assert_refuses("is a folder", option, ".", "b.cpp")
        self.assert_refuses("the same file", "--write-baseline=new", "--export-fixes=new")

    def test_its_own_kind_is_replaced_even_when_damaged(self):
        for option in ("--write-baseline", "--export-fixes"):
            output = self.write("output", "")
            self.check(option, output, status=0)
            good = output.read_text()
            output.write_bytes((good + "<<<<<<< HEAD\n").replace("\n", "\r\n").encode("utf-8-sig"))
            self.check(option, output, status=0)
            self.assertEqual(output.read_text(), good)
            self.assertEqual(self.check(option, "/dev/stdout", status=0).out, good)


class Baseline(ProjectTest):
    USE = "--baseline=ci/known.json"

    def setUp(self):
        super().setUp()
        self.write("a.cpp", FAULTY)
        self.known = self.write("ci/known.json", "")
        self.assert_finds([], "--write-baseline=ci/known.json")

    def test_survives_moves_reformatting_and_renames(self):
        self.assertNotIn(str(self.root), self.known.read_text())
        self.assertIn("1 more in the baseline", self.assert_finds([], self.USE).err)
        (self.root / "a.cpp").unlink()
        self.write("src/b.cpp", "// new\n\n" + FAULTY.replace(", {2, 2}", ", /* shape */\n\t{ 2,2 }").replace("\n", "\r\n"))
        self.known.write_bytes(self.known.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
        self.assert_finds([], self.USE)
        self.assert_finds([], "--baseline=../ci/known.json", cwd=self.root / "src")

    def test_never_hides_a_new_fault(self):
        self.write("copy.cpp", FAULTY)
        self.assert_finds([("copy.cpp", 5)], self.USE)
        self.assert_finds([("copy.cpp", 5)], self.USE, "copy.cpp")
        self.write("a.cpp", CLEAN + dangling("other"))
        self.assert_finds([("a.cpp", 9)], self.USE, "a.cpp")
        self.write("a.cpp", FAULTY.replace("  return", "  if (rand()) return at::from_blob(pixels.data(), {2, 2});\n  return"))
        self.assertEqual(len(self.check(self.USE, "a.cpp", status=1).findings), 1)

    def test_a_fault_at_the_end_of_a_chain_is_known_by_the_whole_statement(self):
        chain = HEAD + "void use(at::Tensor a, at::Tensor b, void* p) {\n  if (p) a.view({-1}).add_(at::from_blob(p, {4}));\n}\n"
        self.write("a.cpp", chain)
        self.assert_finds([], "--write-baseline=ci/known.json")
        self.assertIn('"a.view({-1}).add_(at::from_blob(p,{4}))"', self.known.read_text())
        self.write("a.cpp", chain.replace("a.view", "b.view"))
        self.check(self.USE, "--fail-on=warning", status=1)

    def test_bad_files(self):
        good = self.known.read_text()
        for text, cause in (("", "malformed"), (good[:-9], "malformed"), ("{}", "no \"tensor-tidy-baseline\" version"),
                            (good.replace(": 1", ": 2"), "has version 2"), (good.replace('"code"', '"c"'), "finding 1")):  # fmt: skip
            self.known.write_text(text)
            self.assert_refuses(cause, self.USE)
        self.assert_refuses("cannot read", "--baseline=gone.json")


if __name__ == "__main__":
    unittest.main()
