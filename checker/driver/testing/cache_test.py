"""The cache never serves a stale result, and survives whatever happens to its folder."""

import os
import resource
import shutil
import subprocess
import time
import unittest
import zipfile
from concurrent.futures import ThreadPoolExecutor

from support import CHECKER, CLEAN, ENVIRONMENT, FAULTY, OPENCV, OPENCV_HEAD, ProjectTest, dangling, execute

SWITCHED = OPENCV_HEAD + "#if FAULT\n" + dangling() + "#endif\n"
FOUND = [("a.cpp", 5)]


class Staleness(ProjectTest):
    def settled(self, expected, *arguments):
        """Also proves that the result is now cached, so that the next step tests something."""
        self.assert_finds(expected, *arguments)
        self.assertIn("1 from the cache", self.assert_finds(expected, *arguments).err)

    def test_a_header_changes_with_the_same_size_and_time(self):
        header = self.write("setting.h", "#define FAULT 0\n")
        self.write("a.cpp", '#include "setting.h"\n' + SWITCHED)
        before = header.stat()
        self.settled([], "a.cpp")
        self.write("setting.h", "#define FAULT 1\n")
        os.utime(header, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.settled([("a.cpp", 7)], "a.cpp")

    def test_touching_a_file_keeps_its_result(self):
        source = self.write("a.cpp", FAULTY)
        self.settled(FOUND)
        os.utime(source, (1, 1))
        self.assertIn("1 from the cache", self.assert_finds(FOUND).err)

    def test_a_new_header_shadows_an_old_one(self):
        self.write("second/setting.h", "#define FAULT 0\n")
        self.write("a.cpp", '#include "setting.h"\n' + SWITCHED)
        self.settled([], "a.cpp", "--", "-Ifirst", "-Isecond")
        self.settled([], "a.cpp")
        self.write("first/setting.h", "#define FAULT 1\n")
        self.settled([("a.cpp", 7)], "a.cpp", "--", "-Ifirst", "-Isecond")
        self.settled([("a.cpp", 7)], "a.cpp")

    def test_a_new_header_shadows_one_inside_the_preamble(self):
        self.write("a.cpp", SWITCHED)
        self.write("inc/other.h", "")
        self.settled([], "a.cpp", "--", "-Iinc")
        self.write("inc/opencv2/core/version.hpp", "#define FAULT 1\n#include_next <opencv2/core/version.hpp>\n")
        self.settled([("a.cpp", 6)], "a.cpp", "--", "-Iinc")

    def test_the_library_changes(self):
        self.cache = self.scratch / "cache"
        library = self.scratch / "include"
        shutil.copytree(OPENCV / "opencv2/core", library / "opencv2/core")
        for name in ("core.hpp", "opencv_modules.hpp"):
            shutil.copy(OPENCV / "opencv2" / name, library / "opencv2")
        self.write("a.cpp", SWITCHED)
        self.settled([], "a.cpp", "--", f"-I{library}")
        with open(library / "opencv2/core/version.hpp", "a") as header:
            header.write("#define FAULT 1\n")
        self.settled([("a.cpp", 6)], "a.cpp", "--", f"-I{library}")

    def test_a_missing_header_appears(self):
        self.write("a.cpp", "#include <setting.h>\n" + SWITCHED)
        self.check("a.cpp", status=2)
        self.check("a.cpp", status=2)
        self.write("include/setting.h", "#define FAULT 1\n")
        self.settled([("a.cpp", 7)], "a.cpp")

    def test_flags_and_configuration_count(self):
        self.write("a.cpp", SWITCHED)
        self.settled([], "a.cpp", "--", "-DFAULT=0")
        self.settled([("a.cpp", 6)], "a.cpp", "--", "-DFAULT=1")
        self.settled([])
        self.write(".clang-tidy", "ExtraArgs: [-DFAULT]\n")
        self.settled([("a.cpp", 6)])
        self.assertNotIn("from the cache", self.check("--devices=cuda").err)

    def test_a_model_counts(self):
        self.write("a.cpp", CLEAN)
        model = self.export_model("net.pt")
        self.check("--model=net.pt")
        self.assertIn("from the cache", self.check("--model=net.pt").err)
        with zipfile.ZipFile(model, "a") as archive:
            archive.writestr("model/extra/note", "changed")
        self.assertNotIn("from the cache", self.check("--model=net.pt").err)

    def test_another_build_shares_preambles_but_not_results(self):
        self.write("a.cpp", FAULTY)
        self.settled(FOUND)
        other = shutil.copy(CHECKER, self.scratch)
        with open(other, "ab") as binary:
            binary.write(b"rebuilt")
        run = execute([other, "--verbose"], self.root, {"XDG_CACHE_HOME": str(self.cache)})
        self.assertIn("on a preamble", run.err)
        self.assertNotIn("precompiled", run.err)


class Damage(ProjectTest):
    def setUp(self):
        super().setUp()
        self.cache = self.scratch / "cache"
        self.write("a.cpp", FAULTY)

    def entries(self):
        return [path for path in self.cache.rglob("llvmcache-*") if path.stat().st_size]

    def test_corruption(self):
        self.assert_finds(FOUND)
        for damage in (lambda data: data[: len(data) // 2], lambda data: data[:-9] + b"\0garbage\0"):
            for path in self.entries():
                path.write_bytes(damage(path.read_bytes()))
            self.assertIn("precompiled", self.assert_finds(FOUND, "--verbose").err)
        blob = max(self.entries(), key=lambda path: path.stat().st_size)
        blob.write_bytes(bytes(blob.stat().st_size))
        self.write("a.cpp", FAULTY + "\n")
        self.assertIn("precompiled", self.assert_finds(FOUND, "--verbose").err)

    def test_concurrent_runs_build_one_preamble(self):
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda _: self.assert_finds(FOUND), range(4)))
        self.assertEqual(sum(path.stat().st_size > 2**20 for path in self.entries()), 1)

    def test_killed_at_any_moment(self):
        for delay in (0.05, 0.3, 0.8, 1.3):
            environment = {**ENVIRONMENT, "XDG_CACHE_HOME": str(self.cache)}
            process = subprocess.Popen([CHECKER, "--quiet"], cwd=self.root, env=environment, stdout=subprocess.PIPE)
            time.sleep(delay)
            process.kill()
            process.communicate()  # The pipe ends with the last worker.
        self.assert_finds(FOUND)

    def test_no_room(self):
        def fill_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        self.assertIn("cannot write the preamble", self.assert_finds(FOUND, "--verbose", preexec_fn=fill_disk).err)
        self.assertEqual(self.entries(), [])

    def test_cannot_be_created(self):
        self.cache.write_text("a file is in the way, which stops even the superuser")
        self.assert_finds(FOUND)

    def test_no_cache_leaves_nothing(self):
        temporary = self.scratch / "tmp"
        temporary.mkdir()
        self.assert_finds(FOUND, "--no-cache", env={"TMPDIR": str(temporary)})
        self.assertEqual((self.cache.exists(), list(temporary.iterdir())), (False, []))

    def test_size_is_capped(self):
        self.assert_finds(FOUND, "--cache-size=1")
        self.assertLessEqual(sum(path.stat().st_size for path in self.entries()), 2**20)
        self.assert_finds(FOUND, "--cache-size=1")

    def test_a_lone_file_leaves_a_preamble_for_its_edit(self):
        self.write("a.cpp", "#include <ATen/ATen.h>\n")
        self.assertIn("in the background", self.assert_finds([], "--verbose", "-j2").err)
        self.write("a.cpp", "#include <ATen/ATen.h>\nint edited;\n")
        run = self.assert_finds([], "--verbose", "-j2")
        self.assertIn("on a preamble", run.err)
        self.assertNotIn("precompil", run.err)


if __name__ == "__main__":
    unittest.main()
