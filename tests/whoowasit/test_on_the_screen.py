"""Where the board is the screen, the words tell the story, and the pictures follow them."""

import re

import pytest

from pi_controller.art.geometry import Box
from pi_controller.core.controls import BUTTONS, BUZZERS, Equipment
from pi_controller.core.lines import Line
from pi_controller.core.structs import replace
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.games.whoowasit.suspects import OPPOSITES
from pi_controller.screen.stage import Stage
from pi_controller.settings import ScreenSettings, Settings
from pi_controller.sound.folder import SHIPPED
from pi_controller.sound.narrator import Narrator
from pi_controller.sound.script import Script
from pi_controller.sound.settings import SoundSettings
from tests.panels import USB
from tests.screen.moments import SIZES, moments, still, with_public
from tests.screen.reading import words_in
from tests.screen.test_stage import SMALLEST_TEXT_PIXELS, assert_legible
from tests.whoowasit.sofa import first_clue, heights_in_the_line_up, statuses_heard, until
from tests.whoowasit.teams import GAME, RandomTeam

SIZE = SIZES[0]
AN_ORDER = re.compile(
    r"(^|[.,!?] |\band |\bthen )(move|put|shut|remove|take (it|that)|go (back )?to the nursery)\b"
    r"|\bturn (the others )?over\b|\bshould be\b|\byour pieces?\b|\bthe box\b",
    re.IGNORECASE,
)
A_PAD = Equipment(buttons=frozenset((*BUZZERS, "yes", "no", "next", "menu")))
NO_AIDS = replace(USB, screen=ScreenSettings(memory_aids=False))


def shown(status, settings=USB):
    """The words in the picture, without the caption."""
    bare = replace(status, caption=None, scene=replace(status.scene, prompt=()))
    return words_in(still(bare, SIZE, settings))


def by_line(statuses):
    return {status.scene.saying.removeprefix("whoowasit."): status for status in statuses}


@pytest.mark.parametrize("equipment", [Equipment(keyboard=True), A_PAD], ids=["keyboard", "pad"])
def test_no_line_in_any_mode_gives_an_order_about_a_piece(equipment):
    script, narrator = Script(SHIPPED), Narrator(SoundSettings())
    ours = {name: entry for name, entry in script.entries() if name.startswith("whoowasit.")}
    reached = {other for entry in ours.values() for other in (entry.instead, entry.shorter)}
    reached |= {entry.fallback for entry in ours.values()}
    asked = [Line(name) for name in ours if name not in reached and ".option_" not in name]

    def orders(features):
        fitted = [ours[line.name] for line in narrator.fit(tuple(asked), features)]
        said = [*fitted, *(ours[entry.shorter] for entry in fitted if entry.shorter)]
        return [way for entry in said for way in entry.say if AN_ORDER.search(way)]

    assert orders(equipment.features) == []
    assert len(orders(frozenset(BUTTONS) | {"pieces"})) > 20


def test_the_rooms_in_reach_are_framed_and_not_read_out():
    table = VirtualTable(USB, game="whoowasit", seed=1)
    for button in "p1", "yes":
        table.press(button)
    table.hear()
    table.roll("castle", "4")
    assert [each.text for each in table.hear()][1:] == [
        "Pick a room with a gold frame, and press its number."
    ]


def test_each_part_of_the_opening_has_its_own_picture_and_then_the_board_comes():
    table = VirtualTable(USB, game="whoowasit", seed=1)
    table.press("p1")
    told = by_line(statuses_heard(table, "yes"))
    story = [status for line, status in told.items() if line.startswith("story_")]
    pictures = {tuple(still(replace(each, caption=None), SIZE, USB)) for each in story}
    assert len(pictures) == len(story) == 6
    assert not any("Nursery" in shown(each) for each in story)
    assert "Nursery" in shown(told["set_up"])


def test_the_actors_come_on_one_by_one_and_then_the_picture_is_still():
    table, stage, box = VirtualTable(USB, game="whoowasit"), Stage(USB), Box(0, 0, *SIZE)
    table.press("p1")
    told = by_line(statuses_heard(table, "yes"))
    stage.frame(told["story_fairy"], box, 0)
    counts = [len(stage.frame(told["story_quest"], box, second)) for second in range(1, 8)]
    assert counts == sorted(counts)
    assert counts[-1] == counts[0] + 3
    assert not stage.moving


def test_the_line_up_comes_once_the_clue_is_said_and_stays_until_the_next_roll():
    table, heard = first_clue()
    lined_up = ["Who cannot be the thief?" in shown(each) for each in heard]
    clue = next(place for place, each in enumerate(heard) if each.scene.saying.endswith("_saw"))
    assert lined_up == [place > clue for place in range(len(heard))]
    assert any(each.caption and each.caption.silence for each in heard[clue:])
    table.wait(120)
    assert "Who cannot be the thief?" in shown(table.daemon.status)
    assert "Who cannot be the thief?" not in shown(statuses_heard(table, table.public.turn)[-1])


def test_the_line_up_does_not_do_the_thinking():
    status = first_clue()[1][-1]
    public = status.scene.public
    assert len(public.suspects) < len(public.face_up)
    other = with_public(status, suspects=dict.fromkeys(public.face_up, "nursery"))
    assert still(other, SIZE, USB) == still(status, SIZE, USB)


def test_without_memory_aids_the_line_up_shows_no_clue_and_leaves_nobody_out():
    status = first_clue()[1][-1]
    later = with_public(status, new_clue="cape", lined_up=("cook",), face_up=("cook",))
    assert "Who cannot be the thief?" in shown(status, NO_AIDS)
    assert still(later, SIZE, NO_AIDS) == still(status, SIZE, NO_AIDS)
    assert "Teacher" not in shown(later)


def test_young_children_see_each_suspect_turn_over_as_they_are_named():
    _, heard = first_clue(young_child=True)
    named = [each.scene.told for each in heard if "turn_over" in each.scene.saying]
    left = list(dict.fromkeys(len(told.face_up) for told in named))
    assert left == list(range(9, left[-1] - 1, -1))
    assert "Who cannot be the thief?" in shown(heard[-1])


def test_the_shortest_of_ten_suspects_is_300_pixels_high_at_1080p():
    heights = heights_in_the_line_up()
    assert len(heights) == 10
    assert min(heights) >= 300


@pytest.mark.parametrize("look", [*OPPOSITES, *OPPOSITES.values()])
def test_every_clue_can_be_read_in_the_line_up(look):
    status = with_public(first_clue()[1][-1], new_clue=look)
    others = {"dark_shoes": "black shoes", "carrying": "something", "empty_handed": "nothing"}
    assert others.get(look, look.replace("_", " ")) in shown(status)
    assert_legible(still(status, SIZE, USB), SIZE, SMALLEST_TEXT_PIXELS)


def test_the_ring_and_the_thief_are_shown_only_as_they_are_told():
    table = VirtualTable(USB, game="whoowasit", seed=1)
    told = by_line(until(table, GAME.bot(1), lambda public: public.outcome))
    thief = table.public.thief
    assert "ring" not in shown(told["chest_opens"])
    assert "You found the ring!" in shown(told["found_the_ring"])
    assert told["found_the_ring"].scene.told.thief is None
    assert f"It was the {thief}!" in shown(told["thief_was"])
    assert not any("Nursery" in shown(status) for status in told.values())


def test_a_chest_looks_the_same_whether_or_not_it_holds_the_ring(hunt):
    hunt.arrange(keys=1)
    hunt.visit("kitchen")
    before, status = hunt.state, first_clue()[1][-1]
    frames = []
    for thief in "cook", "farmer":
        hunt.state = before
        hunt.hide(thief=thief)
        hunt.press("chest")
        scene = replace(status.scene, told=hunt.stills[0], saying=hunt.said[0].name)
        frames.append(still(replace(status, scene=scene), SIZE, USB))
    assert frames[0] == frames[1]
    scene = replace(scene, told=hunt.stills[1], saying=hunt.said[1].name)
    assert "No ring here!" in shown(replace(status, scene=scene))


def test_after_a_loss_the_thief_is_shown_only_to_those_who_ask():
    table = VirtualTable(Settings(), game="whoowasit", seed=2)
    ending = until(table, RandomTeam(1, 1), lambda public: public.outcome)[-1]
    assert "The wizard has won" in shown(ending)
    assert f"It was the {table.daemon.table.session.match.state.secrets.thief}!" in shown(
        statuses_heard(table, "chest")[-1]
    )


def test_a_quick_games_few_suspects_stand_in_one_row_beside_the_board():
    sprites = still(moments()["a quick hunt"], (1280, 720))
    cards = [each.box for each in sprites if each.art.paint.__name__ == "_paint_front"]
    assert len(cards) == 4
    assert all(card.height > 180 for card in cards)
