"""Checks that every card is fair: solved from its picture alone, or judged fair once missed.

    sheets DIR     numbered pictures of the cards that no solver has yet seen
    guesses FILE   records a solver's lines of "NUMBER guess"
    review DIR     pictures of the missed cards, with their answers and the guesses
    verdicts FILE  records a second reader's lines of "NUMBER same|fair|unfair"
    report         exits 1 unless every card is fair and 80% of the regular ones were solved

"same" means that the guess was the answer in other words. Results are kept by layout and answer,
so a mended card counts as unseen.
"""

import argparse
import csv
import re
import sys
from pathlib import Path

from pi_controller.art import paths
from pi_controller.art.drawing import Drawing, Shape, Text, place
from pi_controller.art.font import Face, wrap
from pi_controller.art.geometry import Box
from pi_controller.art.raster import save_png
from pi_controller.games.whatzit.art.rebus.puzzle import draw_puzzle
from pi_controller.games.whatzit.cards import CardSettings, load_cards
from pi_controller.games.whatzit.cards.card import DECKS

RESULTS = Path(__file__).with_name("blind_solve_model_labelled.csv")
FIELDS = ("answer", "layout", "guess", "verdict")
FAIR = {"solved", "same", "fair"}
# Wicked cards have no such aim: a model solves nearly any fair rebus, however hard.
LEAST_REGULAR_SOLVED = 0.80
COLUMNS, ROWS, WIDTH, HEIGHT, CAPTION = 4, 3, 288, 192, 100
SMALL_WORDS = {"a", "an", "the", "your", "my", "his", "her", "their", "ones", "someones"}
CARDS = {card.number: card for card in load_cards(CardSettings())}


def gist(phrase):
    words = re.findall(r"[a-z0-9]+", re.sub("['\u2019]", "", phrase.lower().replace("&", " and ")))
    return "".join(word for word in words if word not in SMALL_WORDS).removesuffix("s")


def read_results():
    if not RESULTS.exists():
        return {}
    with RESULTS.open(encoding="utf-8", newline="") as file:
        return {(row["answer"], row["layout"]): row for row in csv.DictReader(file)}


def write_results(results):
    with RESULTS.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, FIELDS, lineterminator="\n")
        writer.writeheader()
        writer.writerows(results.values())


def outcome(card, results):
    row = results.get((card.answer, card.layout))
    if row is None:
        return "unseen"
    if gist(row["guess"]) in map(gist, (card.answer, *card.accept)):
        return "solved"
    return row["verdict"] or "unjudged"


def write_sheets(folder, captions):
    folder.mkdir(parents=True, exist_ok=True)
    pitch = HEIGHT + 34 + (CAPTION if any(captions.values()) else 0)
    page = Box(0, 0, COLUMNS * (WIDTH + 12), ROWS * pitch)
    numbers, cells = list(captions), page.cells(COLUMNS, ROWS)
    for start in range(0, len(numbers), len(cells)):
        shown = zip(numbers[start:], cells, strict=False)
        items = [item for n, cell in shown for item in _cell(CARDS[n], cell, captions[n])]
        name = folder / f"sheet{start // len(cells) + 1:02}.png"
        save_png(Drawing(page.width, page.height, tuple(items)), name, int(page.width))
    print(f"{len(numbers)} cards are on sheets in {folder}")


def _cell(card, cell, caption):
    face = Box(cell.x + 6, cell.y + 28, WIDTH, HEIGHT)
    yield Text(f"No. {card.number}", face.x, face.y - 6, 16, "#666666", Face.REGULAR)
    yield Shape(paths.rectangle(face), stroke="#666666")
    yield place(draw_puzzle(card, WIDTH, HEIGHT), face)
    lines = [line for text in caption for line in wrap(text, 14, WIDTH, Face.REGULAR)]
    for i, line in enumerate(lines, 1):
        yield Text(line, face.x, face.bottom + 17 * i, 14, face=Face.REGULAR)


def numbered_lines(path):
    for number, text in re.findall(r"(?m)^(\d+)[ \t.:]+(.*)", path.read_text(encoding="utf-8")):
        yield CARDS[int(number)], text.strip()


def sheets(folder, results):
    write_sheets(folder, {n: () for n, card in CARDS.items() if outcome(card, results) == "unseen"})


def guesses(path, results):
    for card, guess in numbered_lines(path):
        row = dict(zip(FIELDS, (card.answer, card.layout, guess, ""), strict=True))
        # Only the first try at a card is blind.
        results.setdefault((card.answer, card.layout), row)
    write_results(results)


def review(folder, results):
    captions = {
        number: (
            f"ANSWER: {card.answer}",
            card.explanation,
            f"GUESS: {results[card.answer, card.layout]['guess']}",
        )
        for number, card in CARDS.items()
        if outcome(card, results) == "unjudged"
    }
    write_sheets(folder, captions)


def verdicts(path, results):
    for card, text in numbered_lines(path):
        verdict = re.match("same|fair|unfair", text.lower())
        if verdict is None:
            sys.exit(f"{path}: card {card.number} needs one of same, fair or unfair.")
        results[card.answer, card.layout]["verdict"] = verdict[0]
    write_results(results)


def report(results):
    outcomes = {number: outcome(card, results) for number, card in CARDS.items()}
    misses = [f"card {number} is {kind}" for number, kind in outcomes.items() if kind not in FAIR]
    for deck in DECKS:
        found = [kind for number, kind in outcomes.items() if CARDS[number].deck == deck]
        solved = found.count("solved") + found.count("same")
        tally = ", ".join(f"{found.count(kind)} {kind}" for kind in sorted(set(found)))
        print(f"{deck}: {solved} of {len(found)} solved blind, {solved / len(found):.0%} ({tally})")
        if deck == "regular" and solved / len(found) < LEAST_REGULAR_SOLVED:
            misses.append(f"under {LEAST_REGULAR_SOLVED:.0%} of the regular cards were solved")
    print(f"{len(results)} layouts were tried in all. Guesses and verdicts are model-labelled.")
    for miss in misses:
        print(f"MISS: {miss}")
    return 1 if misses else 0


def main():
    steps = {step.__name__: step for step in (sheets, guesses, review, verdicts)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("step", nargs="?", default="report", choices=[*steps, "report"])
    parser.add_argument("path", nargs="?", type=Path)
    args = parser.parse_args()
    if args.step == "report":
        return report(read_results())
    if args.path is None:
        parser.error(f"{args.step} needs a path")
    return steps[args.step](args.path, read_results())


if __name__ == "__main__":
    sys.exit(main())
