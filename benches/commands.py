"""Times each command on files of three sizes, taking turns with a peer where there is one."""
import functools
import shlex
import shutil
import statistics
import subprocess
from pathlib import Path

from harness import SIZES, craft, ewt, is_chosen, measure, model, options, repeated, run, table

RULE = "pattern { N [lemma=be, upos=VERB] } commands { N.upos = AUX }"

# Each row has a name, its arguments and its peer. FILE is gold, and PARSED a parser's output for it.
DEPENDENCY_ROWS = [
    ("`convert`", "convert FILE", "udapi"),
    ("`stats`", "stats FILE", None),
    ("`show`, last sentence", "show FILE --sentence LAST", None),
    ("`search`, three nodes", "search 'pattern { V [upos=VERB]; V -[obl]-> N; N -[case]-> P }' FILE", None),
    ("`search ambiguous-pp`", "search ambiguous-pp FILE", None),
    ("`rewrite`", f"rewrite '{RULE}' FILE", None),
    ("`validate`", "validate FILE", "udvalidate"),
    ("`consistency`", "consistency FILE", None),
    ("`diff`", "diff FILE PARSED", None),
    ("`notes`", "notes FILE", None),
    ("`eval`", "eval FILE PARSED", "udeval"),
    ("`eval --table all`", "eval FILE PARSED --table all", None),
    ("`eval`, two systems", "eval FILE PARSED FILE", None),
    ("`report`", "report FILE PARSED -o -", None),
    ("`trace --oracle`", "trace FILE --oracle --format transitions", None),
    ("`grade`", "grade FILE PARSED", None),
    ("`parse`, neural, with tags", "parse FILE --tags predicted --threads 1", "spaCy"),
    ("`head-final`", "parse FILE -m MODEL -d head-final --threads 1", None),
    ("`arc-standard`", "parse FILE -m MODEL -d arc-standard --threads 1", "UDPipe"),
    ("`arc-standard`, two threads", "parse FILE -m MODEL -d arc-standard --threads 2", None),
    ("`eisner`", "parse FILE -m MODEL -d eisner --threads 1", "UDPipe"),
    ("`train`, one epoch", "train FILE -d arc-standard --tags given --epochs 1 -o OUT", None),
]
PHRASE_ROWS = [
    ("`convert`", "convert FILE --format ptb", "NLTK"),
    ("`convert --heads`", "convert FILE --heads stanford", None),
    ("`stats`", "stats FILE", None),
    ("`show`, last sentence", "show FILE --sentence LAST", None),
    ("`search`", "search '@VP < (@NP $+ @PP)' FILE", None),
    ("`eval`", "eval FILE PARSED", None),
    ("`eval --table all`", "eval FILE PARSED --table all", None),
    ("`report`", "report FILE PARSED -o -", None),
    ("`grammar`", "grammar FILE", None),
    ("`cky`", "parse FILE -m MODEL -d cky --threads 1", None),
    ("`collins-2`", "parse FILE -m MODEL -d collins-2 --threads 1", None),
    ("`charniak`", "parse FILE -m MODEL -d charniak --threads 1", None),
]
# These read no corpus, so they have one time each.
FIXED_ROWS = ["decoders", "config", "adapter spacy", "completions bash", "man", "get --cached"]

PEER_MODULES = {"UDPipe": "ufal.udpipe", "spaCy": "en_core_web_sm", "udapi": "udapi", "NLTK": "nltk", "udeval": "udtools", "udvalidate": "udtools"}
PEER_SIZE = 200_000
# These refuse the largest file, which is beyond their documented limit.
LIMITED_ROWS = ["`grade`"]


def gold(is_phrases: bool, words: int) -> Path:
    return repeated(craft("dev") if is_phrases else ewt("test"), words)


def parsed(is_phrases: bool, words: int) -> Path:
    """The output of a quick bundled parser."""
    file = gold(is_phrases, words)
    path = file.with_stem(f"{words}-parsed")
    if not path.exists():
        decoder = ["shift-reduce"] if is_phrases else ["arc-eager", "--scorer", "linear"]
        run("parse", file, "-d", *decoder, "-o", path)
    return path


def trained(is_phrases: bool) -> Path:
    if is_phrases:
        return model("timed-phrases", craft("train"), None, "--tags", "given", "-d", "cky,collins-2,charniak")
    return model("timed-dependencies", ewt("train"), None, "--tags", "given", "-d", "arc-standard,eisner,head-final")


def sentence_count(path: Path) -> int:
    with path.open(encoding="utf-8") as lines:
        return sum(line == "\n" or path.suffix == ".mrg" for line in lines)


def command(arguments: str, is_phrases: bool, words: int) -> list:
    values = {
        "FILE": lambda: gold(is_phrases, words),
        "PARSED": lambda: parsed(is_phrases, words),
        "MODEL": lambda: trained(is_phrases),
        "LAST": lambda: sentence_count(gold(is_phrases, words)),
        "OUT": lambda: options.work / "out",
    }
    return [options.binary, *(values[word]() if word in values else word for word in shlex.split(arguments))]


@functools.cache
def python_with(module: str) -> str | None:
    has_module = lambda python: subprocess.run([python, "-c", f"import {module}"], capture_output=True).returncode == 0
    return next(filter(has_module, options.python), None)


def peer_seconds(peer: str, file: Path) -> float:
    def call(*arguments) -> float:
        command = [python_with(PEER_MODULES[peer]), Path(__file__).with_name("peer.py"), *arguments]
        return float(subprocess.run(command, check=True, capture_output=True, text=True).stdout)

    if peer != "UDPipe":
        return call(peer, file)
    udpipe_model = options.work / "timed.udpipe"
    if not udpipe_model.exists():
        call("train-udpipe", ewt("dev"), udpipe_model)
    return call(peer, file, udpipe_model)


def row(name: str, arguments: str, peer: str | None, is_phrases: bool) -> list[str]:
    cells, ratios, seconds = [], [], []
    for index, words in enumerate(SIZES):
        # The smallest file mostly shows the time to start, so it cannot tell how long the next one takes.
        if index > 1 and (name in LIMITED_ROWS or seconds[-1] * words / SIZES[index - 1] > options.limit):
            cells.append("")
            continue
        has_peer = peer and words == PEER_SIZE and python_with(PEER_MODULES[peer])
        costs = []
        for _ in range(options.turns):
            costs.append(measure(*command(arguments, is_phrases, words)))
            if has_peer:
                ratios.append(peer_seconds(peer, gold(is_phrases, words)) / costs[-1].seconds)
            elif costs[-1].seconds > options.limit:
                break
        seconds.append(statistics.median(cost.seconds for cost in costs))
        memory = statistics.median(cost.bytes for cost in costs)
        cells.append(f"{rounded(1e6 * seconds[-1] / words)}/{rounded(memory / words)}")
    return [name, *cells, f"{rounded(statistics.median(ratios))}× {peer}" if ratios else ""]


def rounded(number: float) -> str:
    """A number with two significant digits."""
    return f"{float(f'{number:.2g}'):,g}"


def commands() -> None:
    headings = [*(f"{words:,} words" for words in SIZES), "Speed"]
    for title, rows, is_phrases in [("Dependencies", DEPENDENCY_ROWS, False), ("Phrases", PHRASE_ROWS, True)]:
        timed = (row(*each, is_phrases) for each in rows if is_chosen(each[0]))
        table(f"{title}: microseconds/bytes for each word", [title, *headings], timed)

    if is_chosen("link-grammar") and shutil.which("link-parser"):
        with gold(False, SIZES[0]).open() as file:
            cost = measure(options.binary, "link-grammar", stdin=file)
        cell = f"{rounded(1e6 * cost.seconds / SIZES[0])}/{rounded(cost.bytes / SIZES[0])}"
        table("With Link Grammar: microseconds/bytes for each word", ["Command", headings[0]], [["`link-grammar`", cell]])

    def milliseconds(arguments: str) -> str:
        return rounded(1e3 * statistics.median(measure(options.binary, *arguments.split()).seconds for _ in range(options.turns)))

    table("Commands without a corpus", ["Command", "ms"], ([f"`{each}`", milliseconds(each)] for each in FIXED_ROWS if is_chosen(each)))
