#!/usr/bin/env python3
"""Measures how well `ojkit import` reads statements. docs/performance.md names the corpora."""

import argparse
import collections
import json
import os
import pathlib
import re
import subprocess
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor


def ojkit(folder, *words):
    settings = {"XDG_CONFIG_HOME": str(folder / "settings"), "NO_COLOR": "1"}
    command = [arguments.ojkit, *map(str, words)]
    return subprocess.run(command, cwd=folder, env=os.environ | settings, capture_output=True, text=True)


def atcoder():
    for path in sorted(arguments.corpora.glob("atcoder-problems/data/statement/abc*/en.md")):
        if int(path.parent.name[3:6]) < 350:
            yield path.parent.name, path


def cses():
    for path in sorted(arguments.corpora.glob("CSES-Problems-set/*/*/statement_en.md")):
        number = int(path.parent.name.split("_")[0])
        if number % 2 == 0:
            yield f"cses{number}", path


def codeforces():
    for path in sorted(arguments.corpora.glob("CodeForces-Problems/*/problem.yaml")):
        found = re.search(r"^pid: P(\d+)(\w+)", path.read_text(), re.M)
        if found and 1700 <= int(found[1]) <= 1972:
            yield f"cf{found[1]}{found[2].lower()}", path.with_name("problem.md")


def read(name, statement):
    """The outcome, and what there is to say of it."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = pathlib.Path(temporary)
        imported = ojkit(folder, "import", statement, "--name", name)
        if imported.returncode:
            return "not imported", imported.stderr
        about = json.loads(ojkit(folder, "describe", name, "--json").stdout)
        if about["text"] is None:
            return "no format", ""
        for tests in filter(zipfile.is_zipfile, statement.parent.glob("tests_*.zip")):
            archive = zipfile.ZipFile(tests)
            inputs = [archive.extract(it, folder) for it in archive.namelist() if it.endswith(".in")]
            checked = ojkit(folder, "validate", name, *inputs)
            if checked.returncode:
                return "refuses a hidden test", about["text"] + checked.stdout.splitlines()[0]
        return ("complete" if about["complete"] else "not complete"), about["text"]


def measure(corpus):
    problems = list(corpus())
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(lambda problem: read(*problem), problems))
    for (name, _), (outcome, details) in zip(problems, outcomes):
        if arguments.details or outcome == "refuses a hidden test":
            print(f"== {name}: {outcome}\n{details}")
    counts = collections.Counter(outcome for outcome, _ in outcomes)
    shares = (f"{outcome} {count} ({count / len(problems):.1%})" for outcome, count in counts.most_common())
    print(f"{corpus.__name__}, {len(problems)} statements:", ", ".join(shares))


def judge(folder, name, source, flags):
    """The cases that fail, or None if none passes; and the large inputs' results."""
    (folder / "src/bin/solution.rs").write_text(source)
    run = ojkit(folder, "test", "solution", "--samples", f"samples/{name}", "--json", *flags)
    problem = json.loads(run.stdout)["problems"][0]
    failing = [it for it in problem["cases"] if it["verdict"] != "AC"]
    has_run = "error" not in problem and len(failing) < len(problem["cases"])
    return failing if has_run else None, problem.get("large")


def plant(folder, name, source, flags):
    """Narrows the solution to 32 bits, and returns the kind of trial and what --large found."""
    narrow = re.sub(r"(?<![a-zA-Z])([iu])64\b", r"\g<1>32", source)
    failing, large = judge(folder, name, narrow, flags) if narrow != source else (None, None)
    # A sample that now fails proves the fault, and is then taken away.
    if failing and all(it["verdict"] == "WA" or "with overflow" in it["message"] for it in failing):
        for case in failing:
            for path in folder.glob(f"samples/{name}/{case['name']}.*"):
                path.unlink()
        return "proved", first_failure(judge(folder, name, narrow, flags)[1])
    # Here 32 bits may well be enough, so read each solution that is not caught.
    return ("unproved", first_failure(large)) if failing == [] else (None, None)


def first_failure(large):
    failures = (it for it in large["inputs"] if it["verdict"] != "RAN")
    return next((f"{it['verdict']} on {it['name']}: {it['message']}" for it in failures), None)


def solutions():
    """Accepted solutions must pass at the largest sizes, and with 32 bits they must not."""
    statements, counts = dict(atcoder()), collections.Counter()
    with tempfile.TemporaryDirectory() as temporary:
        folder = pathlib.Path(temporary)
        ojkit(folder, "init", ".")
        paths = sorted(arguments.corpora.glob("rust-atcoder/cargo-atcoder*/contests/abc*/src/bin/?.rs"), reverse=True)
        for path in paths:
            name, source = f"{path.parents[2].name}_{path.stem}", path.read_text()
            if name not in statements or read(name, statements[name])[0] != "complete":
                continue
            ojkit(folder, "import", statements[name], "--name", name)
            (folder / f"src/bin/{name}.rs").unlink()
            limits = json.loads(statements[name].with_name("config.json").read_text())
            flags = ["--large", "--time-limit", limits["time"], "--memory-limit", limits["memory"]]
            failing, large = judge(folder, name, source, flags)
            if failing != []:
                continue
            failure = first_failure(large) or "; ".join(large["notes"])
            counts["fail" if first_failure(large) else "not tried" if failure else "pass"] += 1
            if failure:
                print(f"{name}: {failure}", flush=True)
                continue
            kind, found = plant(folder, name, source, flags)
            if kind:
                counts[f"{kind} overflow, {'caught' if found else 'not caught'}"] += 1
                print(f"{name}, with 32 bits, {kind}: {found or 'not caught'}", flush=True)
    print("solutions:", dict(counts))


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("corpora", type=lambda it: pathlib.Path(it).resolve(), help="the folder with their checkouts")
parser.add_argument("parts", nargs="*", default=["atcoder", "cses", "codeforces", "solutions"])
parser.add_argument("--ojkit", default=str(pathlib.Path(__file__).resolve().parents[1] / "target/release/ojkit"))
parser.add_argument("--details", action="store_true", help="print each description")
arguments = parser.parse_args()
for part in arguments.parts:
    solutions() if part == "solutions" else measure({"atcoder": atcoder, "cses": cses, "codeforces": codeforces}[part])
