"""What all tables share: the options, the inputs, running and timing a program, and printing."""
import argparse
import itertools
import json
import os
import re
import shlex
import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

# The command line, which run.py fills in.
options = argparse.Namespace()

# The numbers of words in the timed files.
SIZES = [1_000, 200_000, 2_000_000]


class Cost(NamedTuple):
    """What a whole process took. `bytes` is its peak memory."""

    seconds: float
    cpu_seconds: float
    bytes: int


def ewt(part: str) -> Path:
    return options.treebanks / "english-ewt" / f"en_ewt-ud-{part}.conllu"


def craft(part: str) -> Path:
    return options.treebanks / "craft" / f"craft-{part}.mrg"


def environment() -> dict[str, str]:
    """An environment with a home of its own, so that the user's notes and settings are not touched."""
    home = options.work.resolve() / "home"
    home.mkdir(exist_ok=True)
    return {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", "TERM": "xterm-256color"}


def run(*arguments) -> str:
    """The output of arcscope."""
    command = [options.binary, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True, env=environment()).stdout


def measure(*command, stdin=None) -> Cost:
    """Runs a program, and stops the benchmark if it fails."""
    log = options.work / "errors.log"
    with log.open("w") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdin=stdin, stdout=subprocess.DEVNULL, stderr=errors, env=environment())
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {shlex.join(map(str, command))}\n{log.read_text()[-2000:]}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, 1024 * usage.ru_maxrss)


def model(name: str, train: Path, dev: Path | None, *arguments) -> Path:
    """A model, which is trained if it is not there yet. The cost of that is saved beside it."""
    path = options.work / f"{name}.model"
    if not path.exists():
        cost = measure(options.binary, "train", train, *(["--dev", dev] if dev else []), "-o", path, *arguments)
        path.with_suffix(".cost").write_text(json.dumps(cost._asdict()))
    return path


def repeated(source: Path, words: int) -> Path:
    """A file that repeats the sentences of `source` until it has this number of words. Each sent_id is new."""
    path = options.work / f"{words}{source.suffix}"
    if path.exists():
        return path
    is_conllu = source.suffix == ".conllu"
    separator = "\n\n" if is_conllu else "\n"
    word = re.compile(r"^\d+\t" if is_conllu else r"\((?!-NONE- )[^() ]+ [^() ]+\)", re.MULTILINE)
    sentences = source.read_text(encoding="utf-8").strip().split(separator)
    with path.open("w", encoding="utf-8") as file:
        for number, sentence in enumerate(itertools.cycle(sentences)):
            file.write(sentence.replace("# sent_id = ", f"# sent_id = {number}-") + separator)
            words -= len(word.findall(sentence))
            if words <= 0:
                break
    return path


def is_chosen(row_name: str) -> bool:
    return re.search(options.only, row_name) is not None


def table(title: str, headings: list[str], rows: Iterable[list]) -> None:
    """Prints Markdown, each row as soon as it is ready."""
    print(f"\n### {title}\n\n| " + " | ".join(headings) + " |\n|---|" + "---:|" * (len(headings) - 1))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
