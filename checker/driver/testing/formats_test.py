"""The report formats, for the checker and for the runtime, which shares its writers."""

import json
import os
import re
import unittest
from urllib.parse import unquote

import attr
import sarif_om
from support import CLEAN, DANGLING, FAULTY, LLVM_BIN, OPENCV, UNSEEN, ProjectTest, dangling, execute

SARIF_CLASSES = {
    "runs": "Run", "tool": "Tool", "driver": "ToolComponent", "rules": "ReportingDescriptor", "results": "Result",
    "shortDescription": "MultiformatMessageString", "fullDescription": "MultiformatMessageString",
    "help": "MultiformatMessageString", "defaultConfiguration": "ReportingConfiguration", "message": "Message",
    "invocations": "Invocation", "toolExecutionNotifications": "Notification", "location": "Location",
    "locations": "Location", "physicalLocation": "PhysicalLocation", "artifactLocation": "ArtifactLocation",
    "region": "Region", "codeFlows": "CodeFlow", "threadFlows": "ThreadFlow",
}  # fmt: skip


def read_sarif(value, class_name="SarifLog"):
    """Builds the object model that is generated from SARIF's schema, which refuses unknown and missing properties."""
    if isinstance(value, list):
        return [read_sarif(item, class_name) for item in value]
    kind = getattr(sarif_om, class_name)
    names = {field.metadata["schema_property_name"]: field.name for field in attr.fields(kind)}
    classes = SARIF_CLASSES | ({"locations": "ThreadFlowLocation"} if class_name == "ThreadFlow" else {})
    return kind(**{names[key]: read_sarif(item, classes[key]) if key in classes else item for key, item in value.items()})


class Formats(ProjectTest):
    NAME = '::error a,"b"\n%0A é.cpp'

    def setUp(self):
        super().setUp()
        self.write(self.NAME, FAULTY.replace("  return", "  /* é \x1b[2J */ return"))

    def test_text(self):
        out = self.check(status=1).out
        self.assertTrue(out.startswith('./::error a,"b"<U+000A>%0A é.cpp:5:'), out)
        self.assertNotIn("\x1b", out)

    def test_github(self):
        (line,) = self.check("--format=github", status=1).out.splitlines()
        properties, message = re.fullmatch("::error ([^:]*)::(.*)", line).groups()
        properties = {key: unquote(value) for key, value in (item.split("=") for item in properties.split(","))}
        self.assertEqual([properties[key] for key in ("file", "line", "title")], [self.NAME, "5", DANGLING])
        self.assertIn("pixels", message)

    def test_githubs_log_alone_gives_the_place_and_the_check(self):
        (self.root / self.NAME).rename(self.root / "a.cpp")
        self.assertRegex(self.check("--format=github", status=1).out, rf"title=[^:]*::a.cpp:5:\d+: [^%]* \[{DANGLING}\]")

    def test_a_run_that_could_not_check_says_so(self):
        self.write(self.NAME, CLEAN)
        self.write("gap.cpp", UNSEEN)
        for options, status, level in (([], 2, "error"), (["--allow-incomplete"], 0, "warning")):
            self.assertRegex(self.check("--format=github", *options, status=status).out, f"^::{level} file=gap.cpp,.*gone.h")
            (run,) = json.loads(self.check("--format=sarif", *options, status=status).out)["runs"]
            self.assertEqual(run["invocations"][0]["executionSuccessful"], status == 0)

    def test_gitlab(self):
        self.write("sub/twice.cpp", FAULTY + dangling("other"))
        self.git("init")
        issues = json.loads(self.check("..", "--format=gitlab", status=1, cwd=self.root / "sub").out)
        self.assertEqual([issue["location"]["path"] for issue in issues], [self.NAME, "sub/twice.cpp", "sub/twice.cpp"])
        self.assertEqual(len({issue["fingerprint"] for issue in issues}), 3)

    def test_sarif(self):
        self.write("gap.cpp", UNSEEN)
        (run,) = read_sarif(json.loads(self.check("--format=sarif", status=1).out)).runs
        (result,) = run.results
        where = result.locations[0].physical_location
        self.assertEqual(unquote(where.artifact_location.uri), self.NAME)
        line = (self.root / self.NAME).read_text().split("\n")[where.region.start_line - 1]
        self.assertRegex(line[where.region.start_column - 2 : where.region.end_column], r"^\W\w+\W$")
        self.assertIn(result.rule_id, [rule.id for rule in run.tool.driver.rules if rule.help.text])
        self.assertRegex(result.partial_fingerprints["primaryLocationLineHash"], "^[0-9a-f]{1,16}:1$")
        self.assertTrue(run.invocations[0].execution_successful, "GitHub would drop the results")
        self.assertGreater(len(result.code_flows[0].thread_flows[0].locations), 1)
        self.assertIn("gone.h", run.invocations[0].tool_execution_notifications[0].message.text)

    def test_a_clean_run_still_writes_a_document(self):
        self.write(self.NAME, CLEAN)
        self.assertEqual(json.loads(self.check("--format=gitlab", status=0).out), [])
        self.assertEqual(json.loads(self.check("--format=sarif", status=0).out)["runs"][0]["results"], [])


class RuntimeFormats(ProjectTest):
    NAME = "a {b} é.cpp"

    def test_sarif(self):
        self.write(self.NAME, """#include <opencv2/core/mat.hpp>
int main(int count, char**) {
  std::vector<float> values(4);
  const cv::Mat image(2 * count, 2, CV_32F, values.data());
}
""")
        build = execute([LLVM_BIN / "clang++", "-g1", f"-I{OPENCV}", self.NAME, "-lopencv_core"], self.root)
        self.assertEqual(build.status, 0, build)

        def watch(*arguments, status):
            done = execute([os.environ["TENSORSAN"], "--format=sarif", "--", "./a.out", *arguments], self.root)
            self.assertEqual(done.status, status, done)
            (run,) = read_sarif(json.loads(done.out)).runs
            return run

        self.assertEqual(watch(status=0).results, [])
        run = watch("twice the rows", status=1)
        (result,) = run.results
        where = result.locations[0].physical_location
        self.assertEqual((unquote(where.artifact_location.uri), where.region.start_line), (self.NAME, 4))
        self.assertEqual(result.rule_id, "tensor-buffer-overrun")
        self.assertIn(result.rule_id, [rule.id for rule in run.tool.driver.rules if rule.help.text])


if __name__ == "__main__":
    unittest.main()
