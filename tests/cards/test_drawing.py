import re
from itertools import combinations, product

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pi_controller.art import paths
from pi_controller.art.drawing import Drawing, Group, Shape, Text, bounds, texts
from pi_controller.art.font import Face, missing
from pi_controller.art.geometry import Transform
from pi_controller.art.palette import brightness
from pi_controller.art.raster import render
from pi_controller.core.errors import BadInput
from pi_controller.core.structs import replace
from pi_controller.games.whatzit.art.rebus import shapes
from pi_controller.games.whatzit.art.rebus.proof import faults, smallest_cap
from pi_controller.games.whatzit.art.rebus.puzzle import draw_puzzle
from pi_controller.games.whatzit.cards import Card, CardSettings, load_cards, vocabulary
from pi_controller.games.whatzit.cards.terminal import as_text
from pi_controller.games.whatzit.cards.vocabulary import Colour, Effect, Place, Relation

CARDS = load_cards(CardSettings())
SIZE = 300, 200
# These put ink on ink on purpose.
OVERLAPPING = re.compile(r"\b(crossed|struck|tight|broken|white)\b")


def card_of(layout):
    return Card(1, "regular", "", layout=layout)


def drawn(layout):
    return draw_puzzle(card_of(layout), *SIZE)


def letter_boxes(item, transform=Transform()):  # noqa: B008
    """Where each letter lands on the card."""
    if isinstance(item, Text):
        return {item.text: bounds(Group((item,), transform))}
    if isinstance(item, Shape):
        return {}
    inner = getattr(item, "transform", Transform()).then(transform)
    return {k: box for part in item.items for k, box in letter_boxes(part, inner).items()}


def see_through(item):
    """In half-clear ink, so that any spot that is inked twice comes out darker."""
    match item:
        case Group() | Drawing():
            return replace(item, items=tuple(map(see_through, item.items)))
        case Text():
            return replace(item, fill="#00000080", stroke=None)
    # Letters may lie on a shape's fill, but not on its outline.
    fill = None if item.stroke else item.fill and "#00000080"
    return replace(item, fill=fill, stroke=item.stroke and "#00000080")


def without_letters(item):
    if isinstance(item, Shape):
        return item
    kept = (without_letters(part) for part in item.items if not isinstance(part, Text))
    return replace(item, items=tuple(part for part in kept if getattr(part, "items", True)))


def on_white(drawing):
    paper = pygame.Surface(SIZE)
    paper.fill("white")
    paper.blit(render(drawing, SIZE), (0, 0))
    return paper


def pixels_inked_twice(layout):
    return pygame.mask.from_surface(render(see_through(drawn(layout)), SIZE), 160).count()


def overflows(drawing):
    return not drawing.box.contains(bounds(Group(drawing.items)))


def test_no_card_overflows_or_is_too_small_or_lacks_a_letter():
    assert [card.number for card in CARDS if overflows(draw_puzzle(card, *SIZE))] == []
    assert [(card.number, fault) for card in CARDS for fault in faults(card)] == []


def test_every_card_can_be_read_across_a_table():
    """On a printed card, such a capital is 4 mm high."""
    assert [card.number for card in CARDS if smallest_cap(card) < 0.07] == []


def test_a_short_puzzle_fills_the_card():
    assert bounds(Group(drawn("SHORT").items)).width > 0.8 * SIZE[0]


def looks(layout):
    cards = (replace(card_of(layout), number=number) for number in range(1001, 1025))
    return {(text.face, text.fill) for c in cards for text in texts(draw_puzzle(c, *SIZE))}


def test_lettering_varies_only_where_it_cannot_pass_for_a_clue():
    assert len(looks("ONE over TWO")) == 12
    assert {face for face, _ in looks("ONE bold TWO")} == {Face.BOLD}
    assert len({colour for _, colour in looks("ONE blue TWO")}) == 2


def test_a_face_is_used_only_if_it_has_the_letters():
    assert not any(missing("ДОМ", face) for face, _ in looks("ДОМ"))


def test_a_colour_dyes_a_picture():
    red, green, blue, _ = render(drawn("blue bell"), SIZE).get_at((150, 100))
    assert blue > green > red


def test_no_card_overlaps_by_accident(monkeypatch):
    # An icon is made of layers, so a plain disc stands in for it.
    disc = Drawing(100, 100, (Shape(paths.circle((50, 50), 50), "#000000"),))
    monkeypatch.setattr(shapes, "icon", lambda name: disc)

    def without_deliberate_overlaps(layout):
        return OVERLAPPING.sub("", layout).replace(" behind ", " over ")

    layouts = (without_deliberate_overlaps(card.layout) for card in CARDS)
    assert [layout for layout in layouts if pixels_inked_twice(layout)] == []


@pytest.mark.parametrize("layout", ["tight WORD", "struck WORD", "ONE behind TWO"])
def test_the_overlap_test_sees_an_overlap(layout):
    assert pixels_inked_twice(layout) > 0


@pytest.mark.parametrize("clue", [*Colour, "hollow", "faint", "fading"])
def test_what_stands_behind_keeps_its_colour(clue):
    def paints(relation):
        return [(text.fill, text.stroke) for text in texts(drawn(f"{clue} ONE {relation} TWO"))]

    assert paints("behind") == paints("over")


def pixels(layout):
    return render(drawn(layout), SIZE).get_buffer().raw


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *product(["red", "yellow"], ["bold", "hollow", "faint", "fading"]),
        *product(["rainbow"], ["bold", "hollow", "faint"]),
        *combinations(["bold", "hollow", "faint"], 2),
        ("hollow", "fading"),
        *product(["reversed", "scrambled", "growing", "rainbow", "fading"], ["arched", "down"]),
        *product(["split", "rising", "up", "ring"], ["boxed", "broken", "mirrored", "white", "3x"]),
    ],
)
def test_two_clues_on_one_word_both_show_in_either_order(one, other):
    both = {pixels(f"{one} {other} ROSE"), pixels(f"{other} {one} ROSE")}
    assert len(both) == 1
    assert not both & {pixels(f"{one} ROSE"), pixels(f"{other} ROSE")}


def test_a_word_fades_from_its_own_colour_and_stays_hollow():
    first, *_, last = texts(drawn("fading hollow red ROSE"))
    assert (first.fill, first.stroke) == ("#ffffff", next(texts(drawn("red R"))).fill)
    assert brightness(first.stroke) < brightness(last.stroke) < brightness(last.fill)


@pytest.mark.parametrize("thing", ["cat", "heart", "(ONE / TWO)"])
def test_what_has_no_row_of_letters_still_comes_out_paler_for_fading(thing):
    def lightness(layout):
        return sum(pygame.transform.average_color(on_white(drawn(layout))))

    assert lightness(f"fading {thing}") > lightness(thing)


def test_a_rainbow_can_fade():
    assert pixels("rainbow fading ROSE") not in (pixels("rainbow ROSE"), pixels("fading ROSE"))


def test_a_size_is_given_where_it_is_written():
    def drop(layout):
        boxes = letter_boxes(drawn(layout))
        return (boxes["H"].y - boxes["E"].y) / boxes["E"].height

    assert drop("falling tall EH") < drop("tall falling EH") / 2


@pytest.mark.parametrize("thing", ["door", "wall", "tree", "hill", "white ONE"])
def test_a_word_shows_over_the_top_of_a_picture_that_would_hide_it(thing):
    picture = drawn(f"H behind {thing}")
    word = letter_boxes(picture)["H"]
    front = bounds(Group(without_letters(picture).items))
    assert word.centre[1] < front.y < word.bottom


@pytest.mark.parametrize(
    ("layout", "left_to_right", "top_to_bottom"),
    [
        ("A over B", None, "AB"),
        ("A under B", None, "BA"),
        ("A before B", "AB", None),
        ("A after B", "BA", None),
        ("X inside ABCD", "ABXCD", None),
        ("X between (A B)", "AXB", None),
        ("reversed ABC", "CBA", None),
        ("upside-down ABC", "CBA", None),
        ("up ABC", None, "CBA"),
        ("rising ABC", "ABC", "CBA"),
        ("falling ABC", "ABC", "ABC"),
        ("raised A B dropped C", "ABC", "ABC"),
        ("A+missing B+C", "AC", None),
    ],
)
def test_letters_land_where_the_layout_says(layout, left_to_right, top_to_bottom):
    boxes = letter_boxes(drawn(layout))
    for axis, order in enumerate((left_to_right, top_to_bottom)):
        if order:
            assert sorted(boxes, key=lambda letter: boxes[letter].centre[axis]) == list(order)


def test_a_lone_word_still_looks_big_or_small():
    small, plain, big = (letter_boxes(drawn(f"{size} H"))["H"] for size in ("small", "", "big"))
    assert 1.5 * small.height < plain.height < big.height / 1.5


def test_every_word_of_the_notation_draws_something_different():
    layouts = [
        "ONE A",
        *(f"{word} ONE A" for word in (*Effect, *Colour, *Place)),
        *(f"ONE {word} TWO" for word in Relation),
        *vocabulary.Shape,
    ]
    assert len(set(map(pixels, layouts))) == len(layouts)


def test_an_emoji_is_drawn_or_else_named_at_its_place():
    assert list(faults(card_of("FOOT in 🚪"))) == []
    (fault,) = faults(card_of("🐱 over 👍🏽"))
    assert str(fault).startswith("there is no picture of 👍🏽 (thumbs up sign).")
    assert (fault.start, fault.length) == (7, 2)


def test_a_picture_fills_the_card_and_its_loss_does_not_stop_the_game(tmp_path):
    photo = pygame.Surface((30, 20))
    photo.fill("#00ff00")
    pygame.image.save(photo, str(tmp_path / "a.png"))
    card = Card(1001, "regular", "Green", picture=tmp_path / "a.png")
    assert render(draw_puzzle(card, *SIZE), SIZE).get_at((40, 30)).g > 250
    card.picture.unlink()
    assert "".join(t.text for t in texts(draw_puzzle(card, *SIZE))) == "(picture not found)"


def _compound(parts):
    styles = st.sampled_from([*Effect, *Colour, "3x"])
    joins = st.sampled_from([*Relation, "+", "/", ""])
    return st.builds("{} {}".format, styles, parts) | st.builds(
        "({} {} {})".format, parts, joins, parts
    )


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["", *Place]),
    st.recursive(st.sampled_from(["I", "WORD", '"a, b"', "\u200b", *vocabulary.Shape]), _compound),
    st.sampled_from([SIZE, (100, 400), (900, 100)]),
)
def test_any_layout_that_is_accepted_can_be_shown_on_any_card(place, part, size):
    card = card_of(f"{place} {part}")
    try:
        text = as_text(card)
    except BadInput:
        return
    assert len(text) < 100_000
    assert not overflows(draw_puzzle(card, *size))
