"""Seeded random programs with branches, loops, helpers, integer casts and owners, each around one wrap."""

import random
from dataclasses import dataclass

HEAD = """#include <ATen/ops/from_blob.h>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <vector>
extern volatile double sink;
int unrelated(int);
"""

DTYPES = {"float": "at::kFloat", "double": "at::kDouble", "int32_t": "at::kInt", "int64_t": "at::kLong"}
NAMES = ("count", "size", "owner", "data", "view", "wrap", "grow", "read", "step", "other", "flag", "limit", "box")
# Names that a checker might be tempted to read a meaning into.
MISLEADING = ("bytes", "channels", "cuda", "stride", "image", "fatal", "check", "die", "width", "half", "is_cuda", "numel", "clone")
# Each program is a function of a number and a flag. Its tests and sizes tell no other number from all of these.
INPUTS = [(number, flag) for number in (*range(100), 300) for flag in (0, 1)]

UNRELATED = (
    "for (int u = 0; u < unrelated(1); ++u) sink = sink + u;",
    "{ std::vector<int> u(3); while (unrelated(2) > 5) u.push_back(1); }",
    "if (unrelated(3)) sink = 2;",
    "{ float u[2] = {}; sink = u[unrelated(4) & 1]; }",
)


@dataclass
class Variant:
    """A way to write the same program. None of them may change a verdict."""

    names: tuple = NAMES
    reordered: bool = False
    padded: bool = False


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.element = self.pick(list(DTYPES))
        self.owner = self.pick(["vector", "vector", "unique", "shared", "new", "malloc", "array"])

    def chance(self, share):
        return self.random.random() < share

    def condition(self):
        number = self.random.randint(1, 6)
        return self.pick(["$flag", "!$flag", f"$limit > {number}", f"$limit == {number}", f"$limit < {number}",
                          f"$flag && $limit > {number}", f"$limit % 2 == {number % 2}", f"$size > {number}"])

    def change_of_size(self, depth=0):
        number = self.random.randint(1, 4)
        simple = [f"$size += {number};", f"$size = $size > {number} ? $size - {number} : 1;", "$size = $count;",
                  f"$size = {number};", "$size = $grow($size);", "$size = static_cast<uint8_t>($size + 256);",
                  f"$size = static_cast<int16_t>(65536 + {number});", "$size = ($size + 1) / 2;",
                  "if ($size > $count) $size = $count;", f"$other = $size + {number};", "$size = $other;"]
        if depth == 2 or self.chance(0.45):
            return self.pick(simple)
        first, second = self.change_of_size(depth + 1), self.change_of_size(depth + 1)
        counter = f"$step{depth}"
        loop = f"for (int {counter} = 0; {counter} < {self.pick(['2', '7', '$limit % 9'])}; ++{counter})"
        return self.pick([
            f"if ({self.condition()}) {{ {first} }}",
            f"if ({self.condition()}) {{ {first} }} else {{ {second} }}",
            f"if ({self.condition()}) {{ {first} }} else if ({self.condition()}) {{ {second} }}",
            f"{loop} {{ {first} }}",
            f"{loop} {{ if ({counter} == {number}) {self.pick(['break', 'continue'])}; {first} }}",
            f"switch ($limit) {{ case 1: {first} break; case 2: {second} default: break; }}",
        ])

    def allocation(self):
        """The declaration, the pointer, and a statement that frees the memory early."""
        element = self.element
        return {
            "vector": (f"std::vector<{element}> $owner($count);", "$owner.data()",
                       self.pick(["$owner.resize($count + 9);", "$owner.push_back(0);", f"std::vector<{element}>().swap($owner);"])),
            "unique": (f"auto $owner = std::make_unique<{element}[]>($count);", "$owner.get()", "$owner.reset();"),
            "shared": (f"auto $owner = std::make_shared<std::vector<{element}>>($count);", "$owner->data()", "$owner.reset();"),
            "new": (f"{element}* $owner = new {element}[$count]();", "$owner", "{ delete[] $owner; $owner = nullptr; }"),
            "malloc": (f"auto* $owner = static_cast<{element}*>(calloc($count, sizeof({element})));", "$owner",
                       "{ free($owner); $owner = nullptr; }"),
            "array": (f"{element} $owner[8] = {{}};", "$owner", "sink = 1;"),
        }[self.owner]

    def write(self, variant):
        element, pick, chance = self.element, self.pick, self.chance
        dtype = DTYPES[element if chance(0.9) else pick(list(DTYPES))]
        declaration, pointer, release = self.allocation()
        count = "8" if self.owner == "array" else pick(["8", "4", "$limit % 5 + 1", "$limit + 1", "$flag ? 4 : 8"])
        independent = [f"const int $count = {count};", f"int $other = {pick(['1', '3'])};", "at::Tensor $view;"]
        if variant.reordered:
            independent.reverse()
        offset = pick(["", "", "", "", " + 1"])
        wrap = pick([f"at::from_blob({pointer}{offset}, {{$size}}, {dtype})", f"$wrap({pointer}{offset}, $size)"])
        copy = ".clone()" if chance(0.15) else ""
        body = [*independent, f"int $size = {pick(['$count', '$count', '1', '2'])};"]
        body += [self.change_of_size() for _ in range(pick([0, 0, 1, 1, 2, 3]))]
        if chance(0.3):
            body.append(pick(["if ($size > $count) return;", "if ($size >= $count) return;", "if ($size > $count + 1) return;"]))
        kept = self.owner == "shared" and chance(0.5)
        if kept:
            body.append(f"std::shared_ptr<std::vector<{element}>> $box;")
        inner = [declaration, f"$view = {wrap}{copy};"]
        if kept:
            inner.append(pick(["$box = $owner;", f"if ({self.condition()}) $box = $owner;"]))
        if chance(0.2):
            inner.append(pick([f"if ({self.condition()}) $view = $view.clone();", "$view = $view.contiguous();", "$view = $view.view({-1});"]))
        if chance(0.35):
            inner.append(pick([release, f"if ({self.condition()}) {release}", f"for (int $step = 0; $step < $limit % 3; ++$step) {release}"]))
        use = pick(["$read($view);", "sink = $view.sum().item<double>();", f"if ({self.condition()}) $read($view);"])
        last = {"new": ["delete[] $owner;"], "malloc": ["free($owner);"]}.get(self.owner, [])
        body += ["{", *inner, *last, "}", use] if chance(0.2) else [*inner, use, *last]
        if variant.padded:
            body = [line for index, statement in enumerate(body) for line in (UNRELATED[index % len(UNRELATED)], statement)]
        text = "\n".join([
            f"static int $grow(int $data) {{ return {pick(['$data + 1', '$data * 2 % 11 + 1', '$data'])}; }}",
            "static void $read(const at::Tensor& $data) { sink = $data.sum().item<double>(); }",
            f"static at::Tensor $wrap({element}* $data, int $size) {{ return at::from_blob($data, {{$size}}, {dtype}); }}" * ("$wrap" in wrap),
            "void run(unsigned short $limit, bool $flag) {", *body, "}"])
        for name, spelling in zip(NAMES, variant.names):
            text = text.replace("$" + name, spelling)
        return text


def source(seeds, variant=Variant()):
    """One file with a namespace for each seed, and the seed of each of its lines."""
    text, seed_of_line = HEAD, {}
    for seed in seeds:
        program = f"namespace p{seed} {{\n{Writer(seed).write(variant)}\n}}\n"
        first = len(seed_of_line) + HEAD.count("\n") + 1
        seed_of_line.update((first + line, seed) for line in range(program.count("\n")))
        text += program
    return text, seed_of_line


def main_function(seeds):
    """Runs each program on each input in a process of its own, and says on standard error which is running."""

    def entry(seed):
        writer = Writer(seed)
        # A helper that is wrong by itself gets its error even if the program never calls it.
        alone = f"std::vector<{writer.element}> one(8); p{seed}::wrap(one.data(), 1);" * ("at::Tensor wrap" in writer.write(Variant()))
        return f"{{{seed}, p{seed}::run, [] {{ {alone} }}}}"

    inputs = ", ".join(f"{{{number}, {flag}}}" for number, flag in INPUTS)
    return f"""#include <sys/wait.h>
#include <unistd.h>
volatile double sink;
struct Program {{ int seed; void (*run)(unsigned short, bool); void (*helper)(); }};
int main() {{
  const Program programs[] = {{{", ".join(map(entry, seeds))}}};
  const std::pair<int, int> inputs[] = {{{inputs}}};
  for (const Program& program : programs) {{
    std::fprintf(stderr, "program %d\\n", program.seed);
    if (fork() == 0) {{
      program.helper();
      for (const auto& [number, flag] : inputs) program.run(number, flag);
      _exit(0);
    }}
    wait(nullptr);
  }}
  std::fprintf(stderr, "all have run\\n");
}}
"""
