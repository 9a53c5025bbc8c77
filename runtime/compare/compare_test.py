"""Runs `tensorsan compare` on files that NumPy wrote. TENSORSAN names the program."""

import os
import pickle
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

MEAN = np.array([0.485, 0.456, 0.406], np.float32).reshape(3, 1, 1)
STD = np.array([0.229, 0.224, 0.225], np.float32).reshape(3, 1, 1)


def photo(height=24, width=32, seed=0):
    """Smooth RGB bytes, HWC, with channels as alike as a photograph's."""
    random = np.random.default_rng(seed)
    y, x = np.mgrid[:height, :width]
    grey = 120 + 70 * np.sin(x / 5 + seed) * np.cos(y / 7) + y
    tint = np.stack([20 * np.sin(y / 3), 0 * x, -25 * np.cos(x / 4)], -1)
    return np.clip(grey[..., None] + tint + random.normal(0, 4, (height, width, 3)), 0, 255).astype(np.uint8)


def planar(pixels):
    return np.ascontiguousarray(pixels.transpose(2, 0, 1)[None]).astype(np.float32)


def reread(values, dtype, shape):
    """What a tensor of this dtype and shape holds when it wraps the bytes of `values`."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    return np.frombuffer((values.tobytes() + np.random.default_rng(1).bytes(size))[:size], dtype).reshape(shape)


PIXELS = photo()
UNIT = planar(PIXELS) / 255
IMAGENET = (UNIT - MEAN) / STD


class CompareTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.expected, self.actual = Path(folder.name, "é x.npy"), Path(folder.name, "actual.npy")

    def run_compare(self, *options):
        command = [os.environ["TENSORSAN"], "compare", self.expected, self.actual, *options]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def compare(self, expected, actual, *options):
        np.save(self.expected, expected)
        np.save(self.actual, actual)
        return self.run_compare(*options)

    def assert_match(self, result):
        self.assertEqual((result.returncode, result.stdout.splitlines()[2:3]), (0, ["The arrays match."]), result)

    def assert_faults(self, expected, actual, *starts, headline="this explains it"):
        """The faults named are these and no others."""
        result = self.compare(expected, actual)
        faults = [line.strip() for line in result.stdout.splitlines() if line.startswith("  ")]
        self.assertEqual((result.returncode, len(faults)), (1, len(starts)), result.stdout)
        self.assertIn(headline, result.stdout)
        for fault, start in zip(faults, starts):
            self.assertTrue(fault.startswith(start), result.stdout)

    def test_match(self):
        self.assert_match(self.compare(IMAGENET, IMAGENET))
        self.assert_match(self.compare(IMAGENET[0], (planar(PIXELS).astype(float) / 255 - MEAN) / STD))
        self.assert_match(self.compare([np.nan, np.inf, 1], [np.nan, np.inf, 1]))
        self.assert_match(self.compare(np.zeros((0, 3)), np.zeros((0, 3))))
        self.assert_match(self.compare(2.5, [2.5]))
        self.assert_match(self.compare(UNIT, UNIT + 0.01, "--atol=0.02"))

    def test_small_differences_are_no_match(self):
        for expected, actual in [([1e-9, 2e-9], [2e-9, 5e-9]), ([-1e30, 1, 2], [-1e30, 1, 3]), ([1, 2], [1, np.nan]),
                                 ([10**7, 1], [10**7 + 1, 1]), ([np.inf], [-np.inf]), (np.zeros(0), np.zeros(1)),
                                 ([2**62, 1], [2**62 + 1, 1])]:
            self.assertEqual(self.compare(expected, actual).returncode, 1, (expected, actual))

    def test_a_mask_hides_no_difference(self):
        random = np.random.default_rng(7)
        for shape in [(2,), (5,), (1, 1000), (1, 3, 16, 16)]:
            right, wrong = random.normal(0, 4, (2, *shape))
            masked = np.arange(right.size).reshape(shape) % 10 != 0
            twice = masked * (1 + np.arange(right.size).reshape(shape) % 2)
            for dtype, mask in [("f4", lambda x: np.where(masked, -1e9, x)), ("f8", lambda x: x - 1e9 * masked),
                                ("f4", lambda x: np.where(masked, np.finfo("f4").min, x)), ("f4", lambda x: x - 1e9 * twice)]:
                expected = mask(right).astype(dtype)
                result = self.compare(expected, mask(wrong).astype(dtype))
                self.assertEqual(result.returncode, 1, result.stdout)
                if right.size > 5:  # A line fits any two values.
                    self.assertIn("nothing explains it.\n", result.stdout)
                self.assert_match(self.compare(expected, mask(right + 1e-8).astype(dtype)))

    def test_large_values_keep_their_tolerance_near_zero(self):
        values = np.random.default_rng(8).normal(0, 1e6, 1000)
        values[0] = 0
        self.assert_match(self.compare(values, values + 0.1))

    def test_layouts(self):
        interleaved = PIXELS[None] / np.float32(255)
        self.assert_faults(UNIT, UNIT[:, ::-1], "BGR for RGB")
        self.assert_faults(PIXELS, PIXELS[..., ::-1], "BGR for RGB")
        self.assert_faults(UNIT, interleaved, "HWC for CHW")
        self.assert_faults(UNIT, interleaved.reshape(UNIT.shape), "HWC for CHW: the channels are interleaved, not planar, al")
        self.assert_faults(interleaved, UNIT, "CHW for HWC")
        self.assert_faults(UNIT, UNIT.reshape(1, 24, 32, 3).transpose(0, 3, 1, 2), "CHW for HWC: memory")
        self.assert_faults(UNIT, UNIT.transpose(0, 1, 3, 2), "rows for columns: the two are transposed")
        self.assert_faults(UNIT, UNIT.reshape(1, 3, 32, 24), "rows for columns: the order in memory is right")
        self.assert_faults(UNIT[0, 0, :2, :5], UNIT[0, 0, :2, :5].T, "rows for columns")
        self.assert_faults(UNIT, UNIT[:, :, ::-1], "flipped: the image is upside down")
        self.assert_faults(UNIT, UNIT.ravel(), "wrong shape")

    def test_scales_and_means(self):
        self.assert_faults((UNIT - 0.5) / 0.5, UNIT - 0.5, "missing scale of 0.5: expected = actual / 0.5")
        self.assert_faults(UNIT, planar(PIXELS), "missing scale of 255:")
        self.assert_faults(UNIT, UNIT / 255, "extra scale of 255:")
        self.assert_faults(UNIT - 0.5, UNIT, "missing mean of 0.5: expected = actual - 0.5")
        self.assert_faults(UNIT, UNIT - MEAN, "extra mean of (0.485, 0.456, 0.406):")
        self.assert_faults(IMAGENET, UNIT, "missing mean of (0.485, 0.456, 0.406) and scale of (0.229, 0.224, 0.225)")
        self.assert_faults(UNIT, IMAGENET, "extra mean of (0.485, 0.456, 0.406) and scale of (0.229, 0.224, 0.225)")
        self.assert_faults(UNIT, planar(PIXELS) / 256, "missing scale of 0.996094")
        solid = planar(np.tile(np.uint8([0, 128, 255]), (2, 2, 1))) / 255 - 0.5
        self.assert_faults(solid / 0.5, solid, "missing scale of 0.5:")

    def test_bytes_read_as_another_dtype(self):
        state = np.random.default_rng(2).normal(size=(1, 10))
        self.assert_faults(state, reread(state, np.float32, (1, 10)), "wrong dtype: bytes that hold float64 are read as float32")
        tokens = np.arange(100, 120, dtype=np.int32) ** 2
        self.assert_faults(tokens.astype(np.int64), reread(tokens, np.int64, (20,)), "wrong dtype: bytes that hold int32")
        self.assert_faults(UNIT, UNIT.view(np.uint8), "wrong dtype: bytes that hold float32")
        wrapped = reread(PIXELS, np.float32, (1, 24, 32, 3)).transpose(0, 3, 1, 2)
        self.assert_faults(UNIT, wrapped, "wrong dtype: bytes that hold uint8", "missing scale of 255")

    def test_rounding(self):
        smooth = UNIT + np.random.default_rng(3).uniform(-0.4, 0.4, UNIT.shape) / 255
        bfloat16 = (IMAGENET.view(np.uint32) + 0x8000 & 0xFFFF0000).view(np.float32)
        for expected, actual, start in [(IMAGENET, IMAGENET.astype(np.float16), "rounding: errors are of the size that float16"),
                                        (IMAGENET, bfloat16, "rounding: errors are of the size that bfloat16"),
                                        (smooth, UNIT, "rounding"), (UNIT, smooth, "rounding"),
                                        (PIXELS, PIXELS ^ (photo(seed=1) & 1), "rounding: values are at most one")]:
            self.assert_faults(expected, actual, start, headline="only by rounding")

    def test_combinations(self):
        self.assert_faults(IMAGENET, PIXELS[..., ::-1], "HWC for CHW", "BGR for RGB",
                           "missing mean of (123.675, 116.28, 103.53) and scale of (58.395, 57.12, 57.375)")
        self.assert_faults(IMAGENET, (UNIT[:, ::-1] - MEAN) / STD, "BGR for RGB: the order of the channels is reversed, before")
        self.assert_faults(UNIT, (PIXELS.reshape(UNIT.shape) / 255 - MEAN) / STD, "HWC for CHW", "extra mean of (0.485, ")
        self.assert_faults(UNIT, planar(PIXELS[..., ::-1]).astype(np.float16) / 7, "BGR for RGB", "missing scale of 36.4", "rounding")

    def test_random_combinations(self):
        random = np.random.default_rng(4)
        for seed in range(24):
            pixels = photo(*random.integers(9, 50, 2), seed)
            reverse, interleave, scale = seed & 1, seed & 2, seed & 4
            actual = planar(pixels[..., ::-1] if reverse else pixels) / (1 if scale else 255)
            starts = ["HWC for CHW"] * bool(interleave) + ["BGR for RGB"] * reverse + ["missing scale of 255"] * bool(scale)
            if starts:
                self.assert_faults(planar(pixels) / 255, actual.transpose(0, 2, 3, 1) if interleave else actual, *starts)

    def test_noise_does_not_hide_a_fault(self):
        noise = np.random.default_rng(5).normal(0, 0.01, UNIT.shape)
        self.assert_faults(UNIT, UNIT[:, ::-1] + noise, "BGR for RGB", headline="nothing explains all of it")
        self.assert_faults(UNIT, UNIT + noise, "230", headline="nothing explains it. They look alike")

    def test_unexplained(self):
        one_off = UNIT.copy()
        one_off[0, 1, 2, 3] = 9
        self.assert_faults(UNIT, one_off, "1 of 2304 values differ, most at [0,1,2,3]: 9 for", headline="nothing explains it")
        self.assert_faults(UNIT, UNIT[..., 1:], "the shapes differ", headline="nothing explains it")
        random = np.random.default_rng(6)
        for shape in [(3,), (5,), (2, 3), (1, 10), (1, 3, 2, 2), (2, 3, 4, 5), UNIT.shape]:
            for centre in (0, 1000):
                expected, actual = random.normal(centre, 1, (2, *shape)).astype(np.float32)
                self.assert_faults(expected, actual, "", headline="nothing explains it")
        scores = random.normal(0, 4, (1, 1000)).astype(np.float32)
        self.assert_faults(scores, np.exp(scores), "", headline="nothing explains it")
        self.assert_faults(UNIT, np.zeros_like(UNIT), "", headline="nothing explains it")
        self.assert_faults(np.zeros_like(UNIT), UNIT, "", headline="nothing explains it")

    def test_reads_what_numpy_writes(self):
        values = np.arange(24).reshape(2, 3, 4) - 3
        for version, order, dtype in [(1, "C", "<f2"), (2, "F", ">f2"), (3, "F", ">f8"), (1, "F", "i1"), (2, "C", ">i2"),
                                      (3, "C", "<u4"), (1, "F", ">i8"), (1, "C", "?"), (1, "F", ">c8")]:
            typed = (values * (1 + 2j) if "c" in dtype else values).astype(dtype)
            np.save(self.expected, np.stack([typed.real, typed.imag], -1).astype(float) if "c" in dtype else typed.astype(float))
            with open(self.actual, "wb") as file:
                np.lib.format.write_array(file, np.array(typed, order=order), (version, 0))
            self.assert_match(self.run_compare("--rtol=0", "--atol=0"))
        halves = np.arange(1 << 16, dtype=np.uint16).view(np.float16)
        self.assert_match(self.compare(halves.astype(np.float32), halves, "--rtol=0", "--atol=0"))

    def test_refuses_bad_files(self):
        np.save(self.expected, UNIT)
        good = self.expected.read_bytes()
        huge = good.replace(b"(1, 3, 24, 32), }" + b" " * 9, b"(999999999999999, 1, 1), }")
        for content, cause in [(good[:-1], "truncated: its data has 9215 of 9216"), (good[:40], "truncated"), (b"", "empty"),
                               (good[:3], "truncated"), (pickle.dumps(UNIT), "pickle"), (b"1,2\n", "not a .npy"),
                               (b"PK\3\4", "numpy.savez"), (huge, "truncated"), (good.replace(b"24", b"-4", 1), "malformed")]:
            self.actual.write_bytes(content)
            result = self.run_compare()
            self.assertEqual(result.returncode, 2)
            self.assertRegex(result.stderr, f"actual.npy': .*{cause}")
        for array, cause in [(np.array([{}]), "pickled"), (np.zeros(2, "i4,f4"), "records"), (np.array(["a"]), "'<U1'")]:
            self.assertIn(cause, self.compare(UNIT, array).stderr)

    def test_picture(self):
        picture = self.actual.with_suffix(".png")
        self.compare(UNIT, UNIT[:, ::-1], f"--picture={picture}")
        size = np.frombuffer(picture.read_bytes()[16:24], ">u4")
        self.assertEqual(list(size), [3 * 256 + 4 * 8, 192 + 2 * 8])
        self.assertEqual(self.run_compare(f"--picture={self.expected}").returncode, 2)
        np.testing.assert_array_equal(np.load(self.expected), UNIT)

    def test_a_picture_replaces_only_a_picture(self):
        picture = self.actual.with_suffix(".png")
        for _ in range(2):
            self.assert_match(self.compare(UNIT, UNIT, f"--picture={picture}"))
        picture.unlink()
        picture.symlink_to(self.expected)
        self.assertIn("would replace", self.run_compare(f"--picture={picture}").stderr)
        np.testing.assert_array_equal(np.load(self.expected), UNIT)


if __name__ == "__main__":
    unittest.main()
