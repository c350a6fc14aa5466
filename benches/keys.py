"""Times opening a file in the explorer, and each kind of key, while the corpus is parsed in the background."""
import itertools
import shutil
import statistics
from pathlib import Path

from commands import gold, rounded
from harness import SIZES, is_chosen, options, table
from terminal import Explorer

KEYS_TIMED = 30
ESCAPE, RIGHT, SAVE = "\x1b", "\x1b[C", "\x13"

# Each kind has the keys that lead to its screen, the keys that are timed over and over, and the keys that lead back.
KINDS = {
    "Next sentence": ("", "l", ""),
    "Next word": ("", "jjk", ""),
    "Next error": ("", "n", ""),
    "Sentence list": ("\t", "j", ESCAPE),
    "Help": ("", "?jq", ""),
    "Typing a query": ("/", "with\x7f\x7f\x7f\x7f", ESCAPE),
    "Next match": ("/with a\r", "f", ESCAPE),
    "Stepper": ("s", "lllllj", ESCAPE),
}
EDITS = {"Editing": ("I", [RIGHT, *"r1p1Ou0uy"], "")}


def session(file: Path, kinds: dict) -> dict[str, str]:
    """The cell of each row, for one file."""
    copy = options.work / f"opened{file.suffix}"
    shutil.copy(file, copy)
    first_frames, openings = [], []
    for turn in range(options.turns):
        # This drops the unsaved edits of an earlier run.
        shutil.rmtree(options.work / "home", ignore_errors=True)
        explorer = Explorer(copy)
        is_read = lambda: not explorer.shows("reading")
        shown = explorer.wait_for(lambda: True)
        first_frames.append(shown - explorer.started)
        openings.append((shown if is_read() else explorer.wait_for(is_read)) - explorer.started)
        if turn < options.turns - 1:
            explorer.close()
    cells = {"First frame": milliseconds(first_frames), "All read": milliseconds(openings)}

    for name, (before, timed, after) in kinds.items():
        if not is_chosen(name):
            continue
        for key in before:
            explorer.press(key)
        while explorer.shows("searching"):
            explorer.next_frame()
        count = -(-KEYS_TIMED // len(timed)) * len(timed)
        cells[name] = milliseconds([explorer.press(key) for key in itertools.islice(itertools.cycle(timed), count)])
        for key in after:
            explorer.press(key)
    if "Editing" in cells:
        saves = []
        for _ in range(options.turns):
            explorer.press("y", lambda: explorer.shows("unsaved"))
            saves.append(explorer.press(SAVE, lambda: not explorer.shows("unsaved|saving")))
        cells["Saving"] = milliseconds(saves)
    return {**cells, "Peak MB": rounded(explorer.close() / 1e6)}


def milliseconds(seconds: list[float]) -> str:
    return f"{rounded(1e3 * statistics.median(seconds))}/{rounded(1e3 * max(seconds))}"


def tour_start() -> float:
    explorer = Explorer("tour")
    seconds = explorer.wait_for(lambda: True) - explorer.started
    explorer.close()
    return seconds


def keys() -> None:
    columns = [session(gold(False, words), KINDS | EDITS) for words in SIZES]
    columns += [session(gold(True, words), KINDS) for words in SIZES]
    headings = [f"{words:,} {kind}" for kind in ("words", "in phrases") for words in SIZES]
    rows = ([name, *(column.get(name, "") for column in columns)] for name in columns[0])
    table("Keys: median/worst milliseconds", ["Explorer", *headings], rows)
    starts = [tour_start() for _ in range(options.turns)]
    table("The tour: median/worst milliseconds", ["Command", "First frame"], [["`tour`", milliseconds(starts)]])
