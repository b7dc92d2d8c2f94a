from functools import cache
from itertools import combinations

import pytest

from pi_controller.art.drawing import Group, Text, bounds
from pi_controller.art.geometry import Box
from pi_controller.art.motion import Motion
from pi_controller.art.widgets import paint_piece
from pi_controller.core.controls import ROOMS, Equipment
from pi_controller.core.structs import replace
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.games.interface import Public
from pi_controller.games.whatzit.settings import CardSettings, WhatzitSettings
from pi_controller.games.whoowasit.art.plan import castle_plan
from pi_controller.games.whoowasit.art.rooms import BOARD
from pi_controller.games.whoowasit.screen.castle import castle
from pi_controller.screen.stage import Stage
from pi_controller.settings import ScreenSettings, Settings
from pi_controller.sound.utterance import Kind, Utterance
from tests.screen.moments import DEFAULTS, SIZES, moments, still, with_public
from tests.screen.reading import words_in
from tests.words import LABELS

SMALL = SIZES[0]
SCREEN = Box(0, 0, *SMALL)
NO_AIDS = Settings(screen=ScreenSettings(memory_aids=False))
SMALLEST_TEXT_PIXELS = 11


@cache
def own_texts(art):
    """Words that the screen sets itself, and not those inside a shared picture."""
    if art.paint.__name__ in ("_placed", "_paint_board", "_paint_puzzle"):
        return []
    items = art.drawing().items
    lines = (i for g in items if isinstance(g, Group) and g.transform.a == 1 for i in g.items)
    return [item for item in (*items, *lines) if isinstance(item, Text) and item.text.strip()]


def assert_legible(sprites, size, smallest):
    for sprite in sprites:
        assert Box(0, 0, *size).inset(-0.5).contains(sprite.box)
        for text in own_texts(sprite.art):
            assert text.size * sprite.box.height / sprite.art.height >= smallest, text
            assert Box(0, 0, sprite.art.width, sprite.art.height).inset(-1).contains(bounds(text))


@pytest.mark.parametrize("size", SIZES)
def test_no_words_are_clipped_tiny_or_on_top_of_others(size):
    stage = Stage(DEFAULTS)
    for index, (name, status) in enumerate(moments().items()):
        stage.frame(status, Box(0, 0, *size), 10 * index)
        sprites = stage.frame(status, Box(0, 0, *size), 10 * index + 5)
        assert_legible(sprites, size, SMALLEST_TEXT_PIXELS * size[1] / SMALL[1])
        lettered = [sprite.box.inset(0.5) for sprite in sprites if own_texts(sprite.art)]
        assert not any(one.overlap(other) for one, other in combinations(lettered, 2)), name


def test_the_wordiest_answers_fit():
    cards = Stage(DEFAULTS).screens["whatzit"].cards.values()
    for part in ("answer", "explanation"):
        card = max(cards, key=lambda card, part=part: len(getattr(card, part)))
        frame = still(with_public(moments()["whatzit roll"], told=card.number), SMALL)
        assert_legible(frame, SMALL, SMALLEST_TEXT_PIXELS)


def test_a_card_with_a_sign_that_the_font_lacks_is_named(tmp_path, caplog):
    (file := tmp_path / "class.csv").write_text("answer,layout\nAnchor,big ⚓\nTop,big T", "utf-8")
    settings = Settings(cards=CardSettings(files=(file,)))
    shown = moments()["no moderator, hints"]
    lacking, whole = (still(with_public(shown, card=n), SMALL, settings) for n in (1001, 1002))
    assert "Card 1001 has a sign that this table cannot draw" in words_in(lacking)
    assert "cannot draw" not in words_in(whole)
    assert_legible(lacking, SMALL, SMALLEST_TEXT_PIXELS)
    assert [record.message[:29] for record in caplog.records] == ["card 1001: the font has no ⚓,"]


@pytest.mark.parametrize("size", [(1, 1), (480, 800), (3000, 200), (1024, 768)])
def test_any_shape_of_screen_holds_the_whole_frame(size):
    assert_legible(still(moments()["whoowasit room"], size), size, 0)


def test_each_players_part_is_told_in_words():
    shown = words_in(still(moments()["a crowded queue"], SMALL))
    assert "Purple buzzed first" in shown
    assert "Orange buzzed second" in shown
    assert "Moderator" in words_in(still(moments()["whatzit guess"], SMALL))


def test_nobody_is_told_that_they_may_guess_once_the_answer_is_out():
    assert "may guess" not in words_in(still(moments()["after an undo"], SMALL))


def test_the_menu_lists_its_entries_and_marks_the_one_in_force():
    shown = words_in(still(moments()["rolls"], SMALL))
    assert "Choose how we roll" in shown
    assert "buzzer chosen" in shown
    assert "The camera reads your dice" in shown


def test_all_that_is_said_is_shown():
    table, stage = VirtualTable(game="whoowasit", seed=1), Stage(DEFAULTS)
    table.press("p1")
    table.hear()
    table.press("yes")
    unseen = {utterance.text for utterance in table.hear()}
    assert len(unseen) > 8
    while table.daemon.announcer.busy:
        foot = stage.frame(table.daemon.status, SCREEN, table.clock.now)[-5:]
        unseen = {text for text in unseen if text not in words_in(foot)}
        table.wait(0.5)
    assert unseen == set()


@pytest.mark.parametrize(("settings", "stays"), [(DEFAULTS, True), (NO_AIDS, False)])
def test_a_clue_stays_up_only_as_a_memory_aid(settings, stays):
    stage, status = Stage(settings), moments()["whoowasit roll"]
    clue = Utterance("owl", "The thief wears a hat.", kind=Kind.CLUE)
    assert clue.text in words_in(stage.frame(replace(status, caption=clue), SCREEN, 0))
    assert (clue.text in words_in(stage.frame(replace(status, caption=None), SCREEN, 9))) == stays


@pytest.mark.parametrize(
    "known",
    [
        {"clues": ("cape",)},
        {"wishes": {"tower": "pear"}},
        {"key_hints": ("tower",)},
        {"food_hints": {"pear": "tower"}},
        {"fed": ("nursery",)},
        {"suspects": {"cook": "kitchen"}, "face_up": ("cook",)},
    ],
)
def test_the_setting_hides_each_memory_aid(known):
    before = with_public(moments()["whoowasit join"], waiting="roll")
    after = with_public(before, **known)
    assert still(after, SMALL) != still(before, SMALL)
    assert still(after, SMALL, NO_AIDS) == still(before, SMALL, NO_AIDS)


@pytest.mark.parametrize("room", ROOMS[1:])
def test_a_wish_leaves_the_name_of_its_room_readable(room):
    public = moments()["whoowasit join"].scene.public
    bare, wishing = (
        set(castle(replace(public, wishes=wishes), {}, LABELS, BOARD, Motion(), aids=True))
        for wishes in ({}, {room: "pear"})
    )
    (bubble,) = wishing - bare
    assert not bubble.box.overlap(castle_plan(public.castle, LABELS).rooms[room].name.inset(4))


def test_every_room_answers_a_click_even_one_that_is_shut():
    assert set(ROOMS) <= {sprite.target for sprite in still(moments()["classic"], SMALL)}


@pytest.mark.parametrize("settings", [DEFAULTS, NO_AIDS])
def test_players_who_skip_the_story_can_read_the_goal(settings):
    assert "Find the thief by 6:00" in words_in(still(moments()["classic"], SMALL, settings))


def test_what_was_said_in_a_pause_goes_when_the_timer_runs_again():
    stage, running = Stage(DEFAULTS), replace(moments()["whatzit guess"], caption=None)
    recap = Utterance("host", "Red, you are on space 8.", kind=Kind.NEWS)
    paused = replace(running, scene=replace(running.scene, paused=True), caption=recap)
    assert recap.text in words_in(stage.frame(paused, SCREEN, 0))
    assert recap.text not in words_in(stage.frame(running, SCREEN, 1))


def test_a_pawn_walks_to_its_space_and_then_the_screen_is_still():
    def pawn_at(space, now):
        status = with_public(moments()["whatzit roll"], positions={"p1": space})
        return next(s.box for s in stage.frame(status, SCREEN, now) if s.art.paint is paint_piece)

    stage = Stage(DEFAULTS)
    start, setting_off, halfway = pawn_at(4, 0), pawn_at(8, 1), pawn_at(8, 1.6)
    assert stage.moving
    end = pawn_at(8, 3)
    assert not stage.moving
    stage = Stage(DEFAULTS)
    assert (setting_off, end) == (start, pawn_at(8, 0))
    stage = Stage(DEFAULTS)
    assert halfway.centre == pytest.approx(pawn_at(6, 0).centre, abs=1)


def test_a_cleared_suspect_turns_over():
    stage, before = Stage(DEFAULTS), moments()["classic"]
    left = {name: room for name, room in before.scene.public.suspects.items() if name != "cook"}
    after = with_public(before, face_up=tuple(left))
    stage.frame(before, SCREEN, 0)
    stage.frame(after, SCREEN, 1)
    (turning,) = (sprite for sprite in stage.frame(after, SCREEN, 1.3) if sprite.facing < 1)
    assert words_in([turning]) == "Cook"


def test_a_game_with_no_view_still_gets_its_prompt():
    status = moments()["whatzit join"]
    third = replace(status.scene, public=Public(game="third", waiting="join", turn=None))
    assert "Press yes" in words_in(still(replace(status, scene=third), SMALL))


@pytest.mark.parametrize(("fault", "sign"), [("mute", "No sound"), ("cannot_save", "Cannot save")])
def test_a_fault_is_shown(fault, sign):
    assert sign in words_in(still(replace(moments()["games"], **{fault: True}), SMALL))


def test_a_track_file_that_has_gone_does_not_stop_the_menu(tmp_path):
    stage = Stage(Settings(whatzit=WhatzitSettings(track=tmp_path / "gone.toml")))
    assert list(stage.coming(moments()["games"], Box(0, 0, 400, 240))) == []


def test_a_room_in_reach_bears_the_buzzer_that_stands_for_it():
    public = moments()["whoowasit room"].scene.public
    sprites = castle(public, {"p5": public.reachable[0]}, LABELS, BOARD, Motion(), aids=True)
    assert [each.art.args for each in sprites if each.target == "p5"] == [("p5", True)]


def test_no_room_bears_a_buzzer_that_stands_for_a_number_on_the_die():
    status = moments()["whoowasit room"]

    def badges(dice):
        scene = replace(status.scene, dice=dice, offered={"p5": "nursery"})
        sprites = still(replace(status, scene=scene), SMALL)
        return [each for each in sprites if each.art.args == ("p5", True)]

    assert (len(badges(())), len(badges(("castle",)))) == (1, 0)


def test_a_screen_board_marks_a_prize_with_its_number_and_no_animal():
    status = moments()["whatzit reward"]
    sprites = still(replace(status, scene=replace(status.scene, board="screen")), SMALL)
    assert words_in([each for each in sprites if each.target == "nursery"]).split()[0] == "1"


def test_a_puzzle_can_still_be_read_beside_its_answer():
    status = replace(moments()["whatzit roll"], equipment=Equipment(keyboard=True))
    (puzzle,) = (s for s in still(status, SMALL) if s.art.paint.__name__ == "_paint_puzzle")
    assert puzzle.box.width > 90
