"""What the checker says of the sites themselves: the list, the count and the gate on proofs."""

import json
import unittest

from support import CLEAN, FAULTY, HEAD, ProjectTest

UNKNOWN_SITE = "tensor-unknown-site"
UNKNOWN = "at::Tensor wrap(void* data) { return at::from_blob(data, {4}, at::kFloat).clone(); }\n"


class Sites(ProjectTest):
    def write_one_of_each(self):
        self.write("faulty.cpp", FAULTY)
        self.write("proved.cpp", CLEAN)
        self.write("unknown.cpp", HEAD + UNKNOWN)

    def test_the_summary_counts_them_without_being_asked(self):
        self.write_one_of_each()
        run = self.check(status=1)
        self.assertIn("of 3 sites, 1 proved, 1 faulty, 1 unknown", run.err)
        self.assertNotIn("remark", run.out)

    def test_the_list_gives_each_property_and_the_reason(self):
        self.write_one_of_each()
        faulty, proved, unknown = [line for line in self.check("--sites").out.splitlines() if ": remark: " in line]
        self.assertRegex(faulty, r"^faulty.cpp:5:\d+: remark: from_blob: .*lifetime faulty")
        self.assertIn("dtype proved; size proved; layout proved; lifetime proved; device proved", proved)
        self.assertRegex(unknown, r"dtype unknown \(.*parameter 'data'")

    def test_sarif_carries_them_only_when_asked(self):
        self.write_one_of_each()

        def sites(*options):
            results = json.loads(self.check("--format=sarif", *options).out)["runs"][0]["results"]
            return [(r["kind"], r["level"], r["properties"]["size"]["verdict"]) for r in results if r["ruleId"] == UNKNOWN_SITE]

        self.assertEqual(sites(), [])
        self.assertEqual(sites("--sites"), [("informational", "none", "proved"), ("pass", "none", "proved"), ("open", "none", "unknown")])

    def test_a_format_that_cannot_list_them_is_refused(self):
        self.write("a.cpp", CLEAN)
        self.assert_refuses("--sites needs", "--sites", "--format=gitlab")

    def test_the_gate_on_proofs(self):
        self.write("proved.cpp", CLEAN)
        self.check("--fail-on=unknown", status=0)
        self.write("unknown.cpp", HEAD + UNKNOWN)
        self.check("--fail-on=warning", status=0)
        self.assertEqual(self.check("--fail-on=unknown", status=1).findings, [("unknown.cpp", 3, UNKNOWN_SITE)])

    def test_a_comment_accepts_an_unknown_site_which_stays_unknown(self):
        self.write("a.cpp", HEAD + f"// NOLINTNEXTLINE({UNKNOWN_SITE})\n" + UNKNOWN)
        self.assertIn("0 proved, 0 faulty, 1 unknown", self.check("--fail-on=unknown", status=0).err)

    def test_a_baseline_accepts_only_the_old_unknown_sites(self):
        self.write("a.cpp", HEAD + UNKNOWN)
        self.check("--fail-on=unknown", "--write-baseline=base.json", status=0)
        self.write("a.cpp", HEAD + UNKNOWN.replace("wrap", "other") + UNKNOWN)
        run = self.check("--fail-on=unknown", "--baseline=base.json", status=1)
        self.assertEqual(run.findings, [("a.cpp", 3, UNKNOWN_SITE)])

    def test_a_change_that_spoils_a_proof_elsewhere_fails(self):
        source = HEAD + "int next();\nstatic int count() { return 4; }\n" + UNKNOWN
        source += "at::Tensor view() {\n  float v[4] = {};\n  return at::from_blob(v, {count()}).clone();\n}\n"
        self.write("a.cpp", source)
        self.git("init", "-q")
        self.git("add", ".")
        self.git("commit", "-qm", "first")
        self.write("a.cpp", source.replace("return 4", "return next()"))
        run = self.check("--fail-on=unknown", "--changed-since=HEAD", status=1)
        self.assertEqual(run.findings, [("a.cpp", 8, UNKNOWN_SITE)])

    def test_a_site_in_a_header_counts_once_with_the_worst_that_any_source_finds(self):
        self.write("wrap.h", HEAD + "template <int N> at::Tensor ones() { float v[4] = {}; return at::from_blob(v, {N}).clone(); }\n")
        self.write("unused.cpp", '#include "wrap.h"\n')
        self.assertIn("does not instantiate", self.check("--fail-on=unknown", status=1).out)
        self.write("right.cpp", '#include "wrap.h"\nat::Tensor right() { return ones<4>(); }\n')
        self.assertIn("of 1 site, 1 proved", self.check("--fail-on=unknown", status=0).err)
        self.write("wrong.cpp", '#include "wrap.h"\nat::Tensor wrong() { return ones<8>(); }\n')
        self.assertIn("of 1 site, 0 proved, 1 faulty", self.check(status=1).err)

    def test_a_site_that_depends_on_broken_code_is_unknown(self):
        self.write("a.cpp", HEAD + "at::Tensor f() {\n  std::vector<float> v(4);\n  mend(v);\n  return at::from_blob(v.data(), {4}).clone();\n}\n")
        self.assertRegex(self.check("--sites", status=0).out, r"size unknown \(.*line 5")


if __name__ == "__main__":
    unittest.main()
