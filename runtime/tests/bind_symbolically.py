"""Copies a library that PROGRAM loads into this folder, bound to its own functions. Usage: PROGRAM NAME"""

import re
import struct
import subprocess
import sys
from pathlib import Path

DT_SYMBOLIC = 16

loaded = re.findall(rf"({sys.argv[2]}\S*) => (.*) \(", subprocess.check_output(["ldd", sys.argv[1]], text=True))
name, path = loaded[0]
table = subprocess.check_output(["readelf", "-d", path], text=True)
offset, count = re.findall(r"offset (0x\w+) contains (\d+)", table)[0]
library = bytearray(Path(path).read_bytes())
# The linker leaves spare entries after the one that ends the table.
last = int(offset, 16) + 16 * (int(count) - 1)
assert not any(library[last : last + 32])
struct.pack_into("<Q", library, last, DT_SYMBOLIC)
Path(name).write_bytes(library)
