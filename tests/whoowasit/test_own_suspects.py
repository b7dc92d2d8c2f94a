"""A castle whose suspects and traits are the owner's: what is heard, shown and checked."""

import json
import random
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from pi_controller.art.drawing import texts
from pi_controller.art.icons import has_icon
from pi_controller.cli.main import main
from pi_controller.core.errors import BadInput
from pi_controller.core.structs import replace
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.games.whoowasit import kit, trial
from pi_controller.games.whoowasit.castle import LEVELS, clue_budget, load_castle
from pi_controller.games.whoowasit.game import Whoowasit
from pi_controller.games.whoowasit.settings import WhoowasitSettings
from pi_controller.games.whoowasit.state import Clue, State
from pi_controller.games.whoowasit.suspects import Picture
from pi_controller.language import narrator_for
from pi_controller.sound.settings import SoundSettings
from pi_controller.studio.recorder import orders_for
from tests.checks.whoowasit_own_suspects import any_castle
from tests.panels import USB
from tests.screen.moments import SIZES, still, with_public
from tests.screen.reading import words_in
from tests.screen.test_stage import SMALLEST_TEXT_PIXELS, assert_legible
from tests.sound.takes import hum
from tests.whoowasit.hunt import CALM, DEAL, Hunt
from tests.whoowasit.made_up import CASTLE, SAMPLE
from tests.whoowasit.sofa import until
from tests.whoowasit.teams import GAME
from tests.words import LABELS

ROOT = Path(__file__).parents[2]
OWN_GAME = Whoowasit(WhoowasitSettings(), CASTLE)
PRINTED = frozenset({"pieces"})


def record(settings, *words):
    for text in words:
        path = settings.sound.folder / "clips/cat" / f"{text}.wav"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(hum())


@pytest.fixture
def settings(tmp_path):
    """The sample castle, with only the two recordings that it cannot do without."""
    castle = WhoowasitSettings(castle=SAMPLE, level="medium")
    settings = replace(USB, whoowasit=castle, sound=SoundSettings(folder=tmp_path))
    record(settings, "The thief has a beard", "the thief has no beard")
    return settings


def hunt_for(thief, *gifts, **choices):
    hunt = Hunt(game=OWN_GAME, level="medium", **choices)
    hunt.press("p1", "yes")
    hunt.arrange(secrets=replace(DEAL, thief=thief, gifts=gifts), keys=2, cat=("pear",))
    hunt.tune(**CALM)
    return hunt


def aloud(lines, settings, features=PRINTED):
    narrator = narrator_for(settings)
    said = [narrator.render(line, 0) for line in narrator.fit(lines, features)]
    assert all(each.clips for each in said if each.text)
    return " ".join(each.text for each in said)


def test_a_suspect_is_spoken_of_by_their_room_until_their_name_is_recorded(settings):
    hunt = hunt_for("the juggler", Clue("no_hat"), young="on")
    hunt.visit("armory", "speak", "feed")
    assert "Turn over the suspect from the armory." in aloud(hunt.said, settings)
    assert "It cannot be the suspect from the armory." in aloud(hunt.said, settings, frozenset())
    record(settings, "The archer")
    assert "turn over the archer. And it is not the one from the courtyard." in aloud(
        hunt.said, settings
    )


def test_a_wrong_chest_and_a_thief_with_no_story_are_told_by_their_rooms(settings):
    hunt = hunt_for("the miller")
    hunt.visit("armory", "chest")
    assert "No ring! The suspect from the armory only has" in aloud(hunt.said, settings)
    assert "the archer" not in hunt.suspects
    hunt.visit("blacksmith", "chest")
    ending = aloud(hunt.said, settings)
    assert "It is the suspect from the blacksmith's workshop!" in ending
    assert " note" in ending


def test_the_owners_story_is_told_once_it_is_recorded(settings):
    hunt = hunt_for("Aunt Zoë")
    hunt.visit("dungeon", "chest")
    assert "curtain ring" not in aloud(hunt.said, settings)
    record(settings, "She took it for a curtain ring")
    assert "curtain ring" in aloud(hunt.said, settings)


def test_one_of_our_suspects_keeps_their_name_and_tale_among_made_up_ones(settings):
    hunt = hunt_for("cook")
    hunt.visit("kitchen", "chest")
    assert "The thief was the cook!" in aloud(hunt.said, settings)
    assert hunt.heard("confesses") == [{"suspect": "cook"}]


@pytest.mark.parametrize(
    ("thief", "look", "clue", "left"),
    [
        ("the miller", "beard", "The thief has a beard.", 3),
        ("cook", "no_beard", "The thief has no beard.", 7),
        ("cook", "stout", "stout", 5),
        ("cook", "empty_handed", "not carrying anything", 7),
        ("the archer", "long_sleeves", "ong sleeves", 4),
    ],
)
def test_a_new_trait_is_a_clue_that_is_told_and_told_again(settings, thief, look, clue, left):
    hunt = hunt_for(thief, Clue(look))
    hunt.visit("armory", "speak", "feed")
    assert (len(hunt.suspects), hunt.new_clue) == (left, look)
    assert clue in aloud(hunt.said, settings)
    assert clue in aloud(OWN_GAME.standing(hunt.state), settings)
    hunt.visit("armory", "speak")
    assert clue in aloud(hunt.said, settings)


def test_a_castle_is_refused_while_a_clue_has_no_recording(settings):
    (settings.sound.folder / "clips/cat/the thief has no beard.wav").unlink()
    with pytest.raises(BadInput, match=r'as "clips/cat/the-thief-has-no-beard\.wav", or have'):
        VirtualTable(settings)


def test_record_makes_the_castles_words_and_no_others(settings):
    own, *_ = orders_for(settings)
    names = {f"{s.name[0].upper()}{s.name[1:]}." for s in CASTLE.suspects if s.name != "cook"}
    clues = {"The thief has a beard.", "The thief has no beard."}
    assert {p.text for p in own.phrases} == {*names, *clues, "She took it for a curtain ring."}
    assert {p.voice for p in own.phrases} == {"cat"}


def test_few_traits_do_not_make_a_castle_easier():
    def feedings(castle, level, seed):
        hunt = Hunt(seed, Whoowasit(WhoowasitSettings(), castle), level=level)
        hunt.press("p1", "yes")
        return max(n for n, gift in enumerate(hunt.state.secrets.gifts) if isinstance(gift, Clue))

    castle = any_castle(random.Random(1), counts=[4])
    for level in LEVELS:
        fewest = min(feedings(castle, level, seed) for seed in range(20))
        assert fewest >= clue_budget(castle, level)


def test_the_screen_and_the_cards_show_the_owners_words(settings):
    table = VirtualTable(settings, game="whoowasit", seed=2)
    status = until(table, GAME.bot(2), lambda public: public.clues)[-1]
    for change, words in [
        ({"new_clue": "no_beard"}, "The thief has no beard."),
        ({"new_clue": None, "clues": ("no_beard", "short_sleeves")}, "no beard"),
    ]:
        sprites = still(with_public(status, **change), SIZES[0], settings)
        assert words in words_in(sprites)
        assert "Zoë" in words_in(sprites)
    assert_legible(still(status, SIZES[0], settings), SIZES[0], SMALLEST_TEXT_PIXELS)
    ending = until(table, GAME.bot(2), lambda public: public.outcome)
    named = next(each for each in ending if "thief_was" in each.scene.saying)
    assert f"{table.public.thief}!" in words_in(still(named, SIZES[0], settings))
    juggler = CASTLE.suspects[0]
    assert "The juggler" in [text.text for text in texts(kit._front(CASTLE, LABELS, juggler))]
    assert "the juggler!" in [text.text for text in texts(kit._back(LABELS, juggler))]


def test_every_picture_that_a_trait_may_name_is_there():
    assert all(map(has_icon, get_args(Picture)))


def test_names_and_traits_may_be_typed_loosely(tmp_path):
    loose = SAMPLE.read_text("utf-8").replace("long_sleeves", "Long Sleeves")
    loose = loose.replace("dark_shoes", "dark-shoes").replace('"cook"', '" Cook "')
    loose = loose.replace("the miller", " the  miller").replace('name = "beard"', 'name = "BEARD"')
    (tmp_path / "castle.toml").write_text(loose, "utf-8")
    assert load_castle(tmp_path / "castle.toml") == CASTLE


def test_the_file_to_fill_in_asks_for_names_and_then_plays(tmp_path):
    blank = ROOT / "docs/castle.toml"
    with pytest.raises(BadInput, match="the one in nursery has no name"):
        load_castle(blank)
    text = blank.read_text("utf-8")
    for each in GAME.castle.suspects:
        filled = f'name = "{each.name}", traits = {json.dumps(each.traits)}'
        text = text.replace('name = "", traits = []', filled, 1)
    (tmp_path / "castle.toml").write_text(text, "utf-8")
    assert load_castle(tmp_path / "castle.toml") == GAME.castle


def test_a_castle_of_an_earlier_release_is_saved_as_it_was_so_it_does_not_count_as_changed():
    saved = (ROOT / "tests/samples/whoowasit-state-2.json").read_bytes()
    assert msgspec.json.encode(msgspec.json.decode(saved, type=State).castle) in saved


def test_a_saved_game_keeps_the_owners_suspects_and_clues():
    saved = (ROOT / "tests/samples/whoowasit-state-3.json").read_bytes()
    state = msgspec.json.decode(saved, type=State)
    assert state.castle == CASTLE
    assert list(state.chests) == ["the bell ringer", "the miller", "the stargazer"]


@pytest.mark.parametrize(
    ("castle", "verdict", "words"),
    [
        ("[hard]\nturn_minutes = 1", "ok", "In 4 guided games a level, careful bots won"),
        ("[hard]\nturn_minutes = 10\nwizard_chance = 1", "warning", "turn_minutes under [hard]"),
        ("doors = []", "fault", "no way into hall"),
        (SAMPLE.read_text("utf-8"), "fault", "the-thief-has-a-beard.wav"),
    ],
    ids=["fair", "harsh", "unsolvable", "unrecorded"],
)
def test_the_doctor_tries_the_owners_castle(tmp_path, capsys, monkeypatch, castle, verdict, words):
    monkeypatch.setattr(trial, "GAMES_A_LEVEL", 4)
    (tmp_path / "castle.toml").write_text(castle, "utf-8")
    (config := tmp_path / "settings.toml").write_text('[whoowasit]\ncastle = "castle.toml"')
    main(["doctor", "--mock", "--json", "--no-walk", "--config", str(config)])
    first = json.loads(capsys.readouterr().out)["findings"][0]
    assert first["verdict"] == verdict
    assert words in first["detail"] + first["fix"]


def test_the_sheet_spells_a_name_as_its_owner_does():
    shown = OWN_GAME.sheet_in(hunt_for("the juggler").state, LABELS).shown
    assert "the stargazer (tower), Aunt Zoë (dungeon)" in shown
