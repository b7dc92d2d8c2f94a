import pytest

from hardware.makers.files import HARDWARE, SETTINGS
from hardware.makers.layout import read_layout
from hardware.makers.parts import (
    BUILDS,
    MORNING,
    SCREEN,
    STARTER,
    TABLE,
    parts_of,
    parts_page,
    total,
)
from pi_controller.core.clock import NEVER
from pi_controller.core.structs import replace
from pi_controller.daemon.storage import MemoryStorage
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.devices.cradle import calibration
from pi_controller.devices.wiring import Part, Wiring
from pi_controller.games.interface import Roll
from pi_controller.mock.hardware import preset_calibration
from pi_controller.settings import load_settings
from pi_controller.table.settings import RollSource
from tests.hardware.effort import (
    CHAIN,
    JUMPER,
    SPADE_LEAD,
    all_wires,
    leads,
    morning_stages,
    table_stages,
)
from tests.panels import FULL_TABLE_BUTTONS
from tests.table.tables import heard


def each(*builds):
    return pytest.mark.parametrize("build", builds, ids=lambda build: build.name)


each_build = each(*BUILDS)
# tests/table/test_few_buttons.py plays on the morning's.
each_with_every_button = each(STARTER, TABLE, SCREEN)
CHIPS = {
    "MCP23017": [Part.EXPANDER],
    "PCA9685": [Part.LAMPS, Part.EXTRA_LAMPS],
    "HT16K33": [Part.DIGITS],
    "TCS34725": [Part.CRADLE],
    "MAX98357A": [Part.AMPLIFIER],
}


def settings_of(build):
    return load_settings(SETTINGS / f"{build.name}.toml")


def bought(build, *words):
    return sum(count for count, row in parts_of(build) if any(word in row.part for word in words))


def throw(table, roll):
    match table.settings.table.rolls:
        case RollSource.CONTROLLER:
            table.press(table.public.turn)
        case RollSource.CRADLE:
            table.wait(1)
            table.mock.place_die(roll.die, roll.face)
            table.wait(1.5)
            table.mock.lift_die()
        case RollSource.CAMERA:
            table.roll(roll.die, roll.face)


class IdleCamera:
    """The throws come from `table.roll`, and no real camera is opened."""

    deadline = NEVER

    def watch(self, dice, now):
        pass

    def close(self):
        pass


@each_with_every_button
@pytest.mark.parametrize("game", ["whatzit", "whoowasit"])
def test_a_whole_game_is_played_on_each_build(build, game, monkeypatch):
    monkeypatch.setattr("pi_controller.vision.camera_tray.CameraTray", lambda *_: IdleCamera())
    settings, storage = settings_of(build), MemoryStorage()
    storage.write(calibration.FILE, calibration.encode(preset_calibration(settings.dice)))
    table = VirtualTable(settings, game=game, seed=1, storage=storage)
    bot = table.daemon.table.session.match.game.bot(1)
    throws = 0
    for _ in range(3000):
        if table.public.waiting == "over":
            break
        move = table.ask(bot)
        if isinstance(move, Roll):
            throw(table, move)
            throws += 1
        else:
            table.do(move)
    assert table.public.waiting == "over"
    assert throws > 10
    assert "lost touch" not in heard(table)
    assert not any(transfer.error for transfer in table.mock.bus.log)


@each_with_every_button
def test_the_parts_list_has_what_the_settings_expect(build):
    settings = settings_of(build)
    wiring = settings.wiring
    for chip, parts in CHIPS.items():
        assert bought(build, chip) == sum(map(wiring.has, parts)), chip
    assert (
        bought(build, "Push ", "arcade button")
        == len(wiring.fitted_buttons)
        == len(FULL_TABLE_BUTTONS)
    )
    assert bought(build, "Lit arcade button") == len(wiring.fitted_lamps)
    assert bought(build, "Level shifter") == wiring.has(Part.DIGITS)
    assert bought(build, "Camera") == (settings.table.rolls is RollSource.CAMERA)


def test_the_mornings_list_has_what_its_settings_expect():
    wiring = settings_of(MORNING).wiring
    assert bought(MORNING, "Arcade button") == len(wiring.fitted_buttons)
    for chip in {driver.chip for driver in wiring.drivers} - {"GPIO", "USB"}:
        assert bought(MORNING, chip) == 1, chip
    (strip,) = (row for _, row in parts_of(MORNING) if "WS2812" in row.part)
    assert strip.draws_ma == wiring.strip_milliamps


@pytest.mark.parametrize(("build", "stages"), [(MORNING, morning_stages), (TABLE, table_stages)])
def test_the_list_has_a_lead_of_the_right_kind_for_every_wire(build, stages):
    needed = leads(all_wires(stages()))
    assert bought(build, "Switch lead", "Lamp lead") == needed[SPADE_LEAD].total()
    assert bought(build, "Switch chain", "Lamp chain") == needed[CHAIN].total()
    assert 4 * bought(build, "socket to pin") >= max(needed[JUMPER].values())


@each(MORNING, TABLE, SCREEN)
def test_nothing_in_a_case_rests_on_a_solderless_board_or_the_bare_header(build):
    assert bought(build, "Solderless") == 0
    assert bought(build, "Screw-terminal board") == 1


@each(MORNING, TABLE)
def test_the_list_has_the_sheets_and_fixings_of_its_case(build):
    layout = read_layout(build.name)
    plywood = "Plywood, {:g} by {:g} by {:g}".format(*layout.bed, layout.ply)
    assert bought(build, plywood) == len(layout.sheets)
    posts = [each.size for each in layout.footprints if each.name == "a post"]
    batten = "Batten, {:g} by {:g} by {:g}".format(*posts[0], layout.headroom)
    assert bought(build, batten) == len(posts)
    assert bought(build, f"Stand-off, M2.5 by {layout.stand_off:g} mm") == 4
    assert bought(build, "Wood screw") >= 2 * (len(layout.boards) - 1)
    bolts = sum(hole.diameter == layout.bolt for hole in layout.wall_holes)
    assert bought(build, "Bolt, M3") == bolts + 2 * bought(build, "Cradle")
    # One more holds the power lead.
    assert bought(build, "Cable tie") > len(layout.strip_ties) / 2


@each_build
def test_every_speaker_is_bought_with_the_capacitor_that_protects_it(build):
    assert bought(build, "Capacitor, 470") == bought(build, "Lever") == bought(build, "Speaker")


def test_the_symptoms_cover_the_mornings_strip_and_digits():
    symptoms = (HARDWARE / "symptoms.md").read_text("utf-8")
    assert "TM1637" in symptoms
    assert "(electrics.md#the-strips-data)" in symptoms


@each_build
def test_the_supply_has_a_tenth_to_spare_at_the_worst(build):
    assert total(build, "draws_ma") <= 0.9 * total(build, "gives_ma")


@each_with_every_button
def test_no_wire_moves_from_one_build_to_the_next(build):
    assert replace(settings_of(build).wiring, absent=()) == Wiring()


def test_the_parts_page_is_made_from_the_parts_file():
    committed = (HARDWARE / "parts.md").read_text("utf-8")
    assert committed == parts_page(), "run python -m hardware.makers parts"
