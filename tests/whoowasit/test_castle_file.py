from pathlib import Path

import pytest

from pi_controller.core.errors import BadInput
from pi_controller.games.whoowasit.castle import STANDARD_CASTLE, faults, load_castle
from pi_controller.games.whoowasit.game import load
from pi_controller.games.whoowasit.settings import Sections, WhoowasitSettings
from tests.whoowasit.hunt import Hunt

SAMPLE = Path(__file__).parents[1] / "samples" / "castle-1.toml"
OURS = STANDARD_CASTLE.read_text(encoding="utf-8")


def changed(old, new):
    assert old in OURS
    return OURS.replace(old, new, 1)


def own_trait(name, opposite="No."):
    return f'[[own_traits]]\nname = "{name}"\nclue = "Yes."\nopposite = "{opposite}"\n'


def test_our_castle_passes_its_own_checks():
    assert list(faults(load_castle())) == []


def test_an_owners_file_changes_only_what_it_names():
    hunt = Hunt(game=load(Sections(WhoowasitSettings(castle=SAMPLE))), level="hard")
    hunt.press("p1", "yes")
    assert hunt.heard("set_up") == [{"room": "chapel"}]
    hunt.roll("ghost", 3)
    assert hunt.ghost == "armory"
    assert "chapel" in hunt.reachable
    assert hunt.castle.hard.turn_minutes == 5
    assert hunt.castle.hard.ghost_chance == load_castle().hard.ghost_chance


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "castle.toml"
    path.write_text(SAMPLE.read_text().upper(), encoding=encoding, newline="\r\n")
    assert load_castle(path) == load_castle(SAMPLE)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("# nothing yet", "is empty"),
        ("format = 2", "format cannot be 2"),
        ("dors = []", "Did you mean doors?"),
        ("clues = 4", "clues belongs under [easy] or [medium] or [hard]."),
        ("[hard]\nclues = 4\nmagic = []", "magic belongs above the first [section]."),
        (own_trait("beard") + "doors = []", "doors belongs above the first [section]."),
        ("easy = 3", "easy: expected a [section]"),
        ("[easy]\nturn_minutes = 0", "easy.turn_minutes"),
        ("[easy]\nghost_chance = nan", "easy.ghost_chance"),
        ('ghost_loop = ["chapel", "cellar"]', "ghost_loop[1] cannot be 'cellar'"),
        ('ghost_loop = ["chapel"]', "ghost_loop"),
        ('ghost_loop = ["chapel", "hall", "chapel"]', "chapel is given 2 times"),
        ('doors = [["hall"]]', "doors[0]"),
        ('doors = [["hall", "hall"]]', "hall leads to itself"),
        ('doors = [["armory", "nursery"]]', "armory to nursery is given 2 times"),
        ("doors = []", "on easy there is no way into hall"),
        ("doorways = []", "the pantry is cut off"),
        ('magic = ["hall"]', "the anvil is missing"),
        ('foods = ["pear"]', "List a food for each"),
        ("suspects = []", "nobody has a chest in nursery"),
        ('[easy]\nshut = ["kitchen"]', "every game needs kitchen"),
        ('[hard]\nshut = ["armory"]', "armory has an open doorway"),
        ("[medium]\nclues = 1", "too few to single out"),
        ("[medium]\nclues = 2", "or raise medium.clues"),
        (changed('"cook"', '" "'), "the one in kitchen has no name"),
        (changed('"cook"', f'"{"x" * 41}"'), "suspects[6].name"),
        (changed('room = "kitchen"', 'room = "hall"'), "hall is given 2 times"),
        (
            changed('"tall", "cape"', '"tall", "cloak"'),
            "painter has the trait 'cloak'",
        ),
        (changed('"tall", "cape"', '"black shoes"'), "Did you mean dark_shoes?"),
        (changed('"tall", "cape"', '"short sleeves"'), "List long_sleeves for the others"),
        (own_trait("Hat"), "the table has clues for hat already"),
        (own_trait("slim"), "the table has clues for slim already"),
        (own_trait("no beard"), "'no_beard' is no name for a trait"),
        (own_trait("beard") * 2, "beard is given 2 times"),
        (own_trait("beard", opposite=""), "beard needs two different sentences"),
        (own_trait("beard", opposite="YES."), "beard needs two different sentences"),
        (own_trait("beard") + 'picture = "beard"', "picture cannot be 'beard'"),
        ("".join(map(own_trait, "abcde")), "own_traits"),
        (changed('"cook"', '"jester"'), "jester is given 2 times"),
        (changed('["tall", "cape"]', '["cape", "hat"]'), "no clue tells soldier from painter"),
        ("#" * 40_000, "over the limit of 32 KiB"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_castle_is_refused_with_its_file_and_its_fault(tmp_path, text, complaint):
    path = tmp_path / "mine.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(BadInput) as error:
        load_castle(path)
    assert str(path) in str(error.value)
    assert complaint in str(error.value)
