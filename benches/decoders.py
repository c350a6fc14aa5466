#!/usr/bin/env python3
"""Rebuilds the tables of docs/figures.md: accuracy, speed and memory, and the experiments.

    cargo build --release && benches/decoders.py TREEBANKS [--peer COMMAND] [--neural-peer COMMAND] [TABLE ...]

TREEBANKS is a folder laid out as docs/figures.md says. Models and parses are kept in --work and
are reused, so empty that folder after a change. Run nothing else meanwhile.
"""
import argparse
import json
import os
import re
import shlex
import statistics
import subprocess
import sys
import time
from pathlib import Path

MALT = ["arc-eager", "arc-standard", "nivre-standard", "covington-projective", "covington", "swap-eager", "swap-lazy"]
NEURAL = ["eisner", "chu-liu-edmonds", "arc-standard", "arc-eager"]
EWT = "english-ewt/en_ewt-ud-{}.conllu"
# Training, development and test files. Bengali is too small to split, and is cross-validated.
LANGUAGES = {
    "Hindi": ("hindi-pud/hi_pud-train.conllu", None, "hindi-pud/hi_pud-test.conllu"),
    "Telugu": tuple(f"telugu-mtg/te_mtg-ud-{part}.conllu" for part in ("train", "dev", "test")),
    "German": ("german-gsd/de_gsd-ud-dev.conllu", None, "german-gsd/de_gsd-ud-test.conllu"),
    "Latin": tuple(f"latin-circse/la_circse-ud-{part}.conllu" for part in ("train", "dev", "test")),
}
BENGALI = "bengali-bru/bn_bru-ud-test.conllu"
TIMED_COPIES, TIMED_RUNS = 8, 5


def run(*arguments) -> str:
    return subprocess.run([options.binary, *map(str, arguments)], check=True, capture_output=True, text=True).stdout


def measure(*arguments, log=os.devnull, cpu_time: bool = False) -> tuple[float, float]:
    """The seconds and peak megabytes of one whole process."""
    with open(log, "w") as errors:
        start = time.perf_counter()
        process = subprocess.Popen([options.binary, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: arcscope {shlex.join(map(str, arguments))}")
    return usage.ru_utime + usage.ru_stime if cpu_time else time.perf_counter() - start, usage.ru_maxrss / 1024


def model(name: str, train: Path, dev: Path | None, *arguments) -> Path:
    path = options.work / f"{name}.model"
    if not path.exists():
        cost = measure("train", train, *(["--dev", dev] if dev else []), "-o", path, *arguments, log=path.with_suffix(".log"))
        path.with_suffix(".cost").write_text(json.dumps(cost))
    return path


def ewt(part: str) -> Path:
    return options.treebanks / EWT.format(part)


def english(tags: str, name: str = "all", *arguments) -> Path:
    return model(f"english-{tags}-{name}", ewt("train"), ewt("dev"), "--tags", tags, *(arguments or ["--decoder", "all"]))


def foreign(language: str) -> tuple[Path, Path]:
    train, dev, test = (part and options.treebanks / part for part in LANGUAGES[language])
    return model(language, train, dev, "--tags", "given", "--decoder", "all"), test


def parsed(gold: Path, *arguments) -> Path:
    path = options.work / (re.sub(r"\W+", "-", " ".join(Path(str(each)).stem for each in (gold, *arguments))) + ".conllu")
    if not path.exists():
        run("parse", gold, "-o", path, *arguments)
    return path


def scores(gold: Path, *arguments) -> dict:
    return json.loads(run("eval", gold, parsed(gold, *arguments), "--json"))["systems"][0]


def both(system: dict) -> str:
    return f"{system['uas']:.2f} / {system['las']:.2f}"


def sentences(path: Path) -> list[list[list[str]]]:
    blocks = path.read_text(encoding="utf-8").strip().split("\n\n")
    return [[line.split("\t") for line in block.split("\n") if re.match(r"\d+\t", line)] for block in blocks]


def decoders() -> list[dict]:
    return json.loads(run("decoders", "--json"))


def table(title: str, heading: list[str], rows) -> None:
    print(f"\n### {title}\n\n| " + " | ".join(heading) + " |\n|---|" + "---:|" * (len(heading) - 1))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def calibration_error(gold: Path, system: Path) -> float:
    """Expected calibration error in percent, over ten bins of equal width."""
    gaps, words = [0.0] * 10, 0
    for truth, guess in zip(*([word for sentence in sentences(path) for word in sentence] for path in (gold, system))):
        chance = float(re.search(r"HeadConfidence=([\d.]+)", guess[9])[1])
        gaps[min(int(chance * 10), 9)] += chance - (truth[6] == guess[6])
        words += 1
    return 100 * sum(map(abs, gaps)) / words


def crossing_recall(gold: Path, system: Path) -> float:
    found = []
    for truth, guess in zip(sentences(gold), sentences(system)):
        heads = [0] + [int(word[6]) for word in truth]

        def below(word: int, head: int) -> bool:
            return word == head or (word != 0 and below(heads[word], head))

        for word, head in enumerate(heads):
            if not all(below(between, head) for between in range(min(word, head) + 1, max(word, head))):
                found.append(int(guess[word - 1][6]) == head)
    return 100 * sum(found) / len(found)


def accuracy() -> None:
    test, given, predicted = ewt("test"), english("given"), english("predicted")

    def row(name: str) -> list:
        bundled = ("-d", name, "--scorer", "linear", "--tags", "predicted", "--confidence")
        trained = [both(scores(test, "-m", path, "-d", name, "--tags", tags)) for path, tags in ((given, "given"), (predicted, "predicted"))]
        return [f"`{name}`", *trained, both(scores(test, *bundled)), f"{calibration_error(test, parsed(test, *bundled)):.1f}"]

    heading = ["Decoder", "Given tags", "Predicted tags", "Bundled model, predicted tags", "Its calibration error, %"]
    table("Accuracy", heading, (row(decoder["name"]) for decoder in decoders()))
    tagged = [("Trained", scores(test, "-m", predicted, "-d", "rules", "--tags", "predicted")), ("Bundled", scores(test, "-d", "rules", "--tags", "predicted"))]
    table("Tagger", ["Model", "UPOS", "XPOS", "Features"], ([name, *(f"{each[key]:.2f}" for key in ("upos", "xpos", "feats"))] for name, each in tagged))


def peer_rates() -> dict[str, int]:
    """The peer's words a second, by the name of its search."""
    if not options.peer:
        return {}
    report = subprocess.run([*shlex.split(options.peer), ewt("dev"), ewt("test")], check=True, capture_output=True, text=True).stdout
    return {name: int(rate) for name, rate in re.findall(r"(\S+) (\d+) words/s", report)}


def timed_text() -> tuple[Path, int]:
    text = options.work / "timed.conllu"
    text.write_bytes(ewt("test").read_bytes() * TIMED_COPIES)
    return text, json.loads(run("stats", text, "--json"))["words"]


def duel() -> None:
    """Takes turns with the peer, so that both meet the same load on a shared machine."""
    if not options.peer:
        return
    (text, words), pairs = timed_text(), {"arc-standard": "greedy", "eisner": "greedy", "beam": "beam-5"}
    ratios, gains = {name: [] for name in pairs}, {name: [] for name in pairs}
    for _ in range(TIMED_RUNS):
        rates = peer_rates()
        for name, search in pairs.items():
            one, two = (measure("parse", text, "-m", english("given"), "-d", name, "--threads", threads)[0] for threads in (1, 2))
            ratios[name].append(words / one / rates[search])
            gains[name].append(one / two)

    def spread(values: list[float]) -> str:
        return f"{statistics.median(values):.2f} ({min(values):.2f} to {max(values):.2f})"

    rows = ([f"`{name}`", search, spread(ratios[name]), spread(gains[name])] for name, search in pairs.items())
    table("Beside the peer", ["Decoder", "Peer's search", "Times as fast", "Gain from two threads"], rows)


def speed() -> None:
    given, (text, words) = english("given"), timed_text()

    def fastest(threads: int, *arguments) -> tuple[float, float]:
        command = ("parse", text, "-m", given, "--threads", threads, *arguments)
        first = measure(*command)
        # Slow decoders vary little, so they are timed once.
        return min([first] + [measure(*command) for _ in range(TIMED_RUNS - 1) if first[0] < 1.0])

    def row(title: str, *arguments) -> list:
        seconds, _ = fastest(1, *arguments)
        _, peak_megabytes = fastest(2, *arguments)
        return [title, f"{round(words / seconds, -3):,.0f}", f"{peak_megabytes:.0f}"]

    def rows():
        for name, rate in peer_rates().items():
            yield [f"Peer, {name}", f"{round(rate, -2):,}", ""]
        tagged, untagged = (fastest(1, "-d", "head-final", "--tags", tags)[0] for tags in ("predicted", "given"))
        yield ["Tagger alone", f"{round(words / (tagged - untagged), -3):,.0f}", ""]
        for decoder in decoders():
            yield row(f"`{decoder['name']}`", "-d", decoder["name"])

    table("Speed", ["Decoder", "Words/s, one thread", "Peak MB"], rows())


def network() -> None:
    test = ewt("test")

    def row(name: str) -> list:
        neural = ("-d", name, "--scorer", "neural")
        predicted = (*neural, "--tags", "predicted", "--confidence")
        error = calibration_error(test, parsed(test, *predicted))
        from_text = json.loads(run("eval", test, parsed(test.with_suffix(".txt"), *neural), "--json"))["systems"][0]
        return [f"`{name}`", both(scores(test, *neural, "--tags", "given")), both(scores(test, *predicted)), both(from_text), f"{error:.1f}"]

    table("The bundled network", ["Decoder", "Given tags", "Predicted tags", "Raw text", "Calibration error, %"], map(row, NEURAL))
    tagged = scores(test, "--scorer", "neural", "--tags", "predicted")
    table("Its tags", ["UPOS", "XPOS", "Features", "Lemmas"], [[f"{tagged[key]:.2f}" for key in ("upos", "xpos", "feats", "lemmas")]])


def network_speed() -> None:
    """Takes turns with the neural peer, on a small file and on a large one. Both sides are timed in CPU time."""
    if not options.neural_peer:
        return
    small, (large, words) = ewt("test"), timed_text()
    files = {small: words // TIMED_COPIES, large: words}
    peer_rates, runs = [], {(name, path): [] for name in NEURAL for path in files}
    for _ in range(TIMED_RUNS):
        report = subprocess.run([*shlex.split(options.neural_peer), small], check=True, capture_output=True, text=True).stdout
        peer_rates.append(int(report.split()[-1]))
        for name, path in runs:
            command = ("parse", path, "-d", name, "--scorer", "neural", "--tags", "predicted", "--threads", 1)
            seconds, megabytes = measure(*command, cpu_time=True)
            runs[name, path].append((files[path] / seconds, files[path] / seconds / peer_rates[-1], megabytes))

    def row(name: str) -> list:
        (rate, ratio, megabytes), (_, small_ratio, _) = (map(statistics.median, zip(*runs[name, path])) for path in (large, small))
        return [f"`{name}`", f"{round(rate, -2):,.0f}", f"{ratio:.2f}", f"{small_ratio:.2f}", f"{megabytes:.0f}"]

    heading = ["Decoder", "Words/s", "Times as fast", "On EWT test alone", "Peak MB"]
    table("The network's speed", heading, [["Peer", f"{round(statistics.median(peer_rates), -2):,}", "", "", ""], *map(row, NEURAL)])


def training() -> None:
    def row(title: str, path: Path) -> list:
        seconds, megabytes = json.loads(path.with_suffix(".cost").read_text())
        return [f"`{title}`", f"{seconds:.0f}", f"{megabytes:.0f}"]

    alone = [(f"--tags given --decoder {name}", english("given", name, "--decoder", name)) for name in ("arc-standard", "eisner")]
    together = [(f"--tags {tags} --decoder all", english(tags)) for tags in ("given", "predicted")]
    table("Training", ["Options", "Seconds", "Peak MB"], (row(*each) for each in alone + together))


def learners() -> None:
    def row(learner: str) -> list:
        names = ["arc-eager"] if learner == "memory" else ["arc-eager", "eisner"]
        path = english("given") if learner == "perceptron" else english("given", learner, "--learner", learner, "--decoder", ",".join(names))
        return [f"`{learner}`", *(both(scores(ewt("test"), "-m", path, "-d", name)) for name in names), *[""] * (2 - len(names))]

    table("Learners", ["Learner", "`arc-eager`", "`eisner`"], map(row, ["perceptron", "mira", "svm", "maxent", "memory"]))


def languages() -> None:
    trained = {language: foreign(language) for language in LANGUAGES}
    bengali, (latin, latin_test) = options.treebanks / BENGALI, trained["Latin"]

    def row(title: str, *arguments) -> list:
        cells = [f"{scores(test, '-m', path, *arguments)['las']:.1f}" for path, test in trained.values()]
        recall = crossing_recall(latin_test, parsed(latin_test, "-m", latin, *arguments))
        return [title, *cells, f"{scores(bengali, '--cross-validate', 10, *arguments)['las']:.1f}", f"{recall:.1f}"]

    rows = [row(f"`{decoder['name']}`", "-d", decoder["name"]) for decoder in decoders()]
    rows.insert(len(MALT), row("The seven, voted", "-d", "vote", "--voters", ",".join(MALT)))
    table("Languages", ["Decoder", *LANGUAGES, "Bengali", "Latin crossing arcs recalled, %"], rows)


def morphology() -> None:
    names = ["arc-eager", "chu-liu-edmonds"]

    def stripped(relative: str) -> Path:
        """The file without lemmas, XPOS or features."""
        path, text = options.work / f"bare-{Path(relative).name}", (options.treebanks / relative).read_text(encoding="utf-8")
        path.write_text(re.sub(r"^(\d+\t[^\t]*)\t[^\t]*(\t[^\t]*)\t[^\t]*\t[^\t]*", r"\1\t_\2\t_\t_", text, flags=re.M), encoding="utf-8")
        return path

    def rows():
        for language in ("Hindi", "Latin"):
            train, _, test = LANGUAGES[language]
            bare = model(f"bare-{language}", stripped(train), None, "--tags", "given", "--decoder", ",".join(names)), stripped(test)
            for title, (path, gold) in ((language, foreign(language)), (f"{language}, forms and UPOS alone", bare)):
                yield [title, *(f"{scores(gold, '-m', path, '-d', name)['las']:.1f}" for name in names)]

    table("Morphology", ["Treebank", *(f"`{name}`" for name in names)], rows())


TABLES = {each.__name__: each for each in (network, network_speed, accuracy, speed, duel, training, learners, languages, morphology)}

if __name__ == "__main__":
    command = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    command.add_argument("treebanks", type=Path)
    command.add_argument("tables", nargs="*", metavar="TABLE", help=f"any of: {', '.join(TABLES)}; all by default")
    command.add_argument("--peer", help="a command that takes a training and a test file, and prints lines of 'NAME N words/s'")
    command.add_argument("--neural-peer", help="a command that takes a test file, and prints 'NAME N' for N words a second")
    command.add_argument("--binary", default="target/release/arcscope")
    command.add_argument("--work", type=Path, default=Path("target/figures"))
    options = command.parse_intermixed_args()
    options.work.mkdir(parents=True, exist_ok=True)
    for chosen in options.tables or TABLES:
        TABLES[chosen]()
