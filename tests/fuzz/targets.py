"""Each parser of ours, as a function of bytes that may raise only `BadInput`, and its seeds."""

import io
import json
import tempfile
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from unittest.mock import patch
from zipfile import ZipFile

import msgspec
from msgspec.structs import asdict

import pi_controller
from pi_controller.art.geometry import Box
from pi_controller.console.commands import parse, read_lines
from pi_controller.console.programs import answer_in_json
from pi_controller.core.controls import BUTTONS, Equipment, button_for
from pi_controller.core.errors import BadInput
from pi_controller.core.events import Pressed
from pi_controller.core.labels import Labels, _words_in
from pi_controller.core.pictures import check_picture, load_picture
from pi_controller.core.slots import NUMBER, TEXT, slots_in
from pi_controller.daemon.loop import SAVE_FILE
from pi_controller.daemon.storage import MemoryStorage
from pi_controller.daemon.virtual import VirtualTable
from pi_controller.devices.cradle import calibration as cradle_calibration
from pi_controller.devices.usb import layouts
from pi_controller.devices.usb.roster import Roster
from pi_controller.devices.wiring_test.stages import decode_progress, progress_on_this_pi
from pi_controller.editor.card_set import CardSet
from pi_controller.editor.desk import Desk
from pi_controller.editor.server import _shape_for
from pi_controller.games.interface import Press, Roll
from pi_controller.games.registry import Games, all_dice
from pi_controller.games.whatzit.cards import CardSettings, load_cards
from pi_controller.games.whatzit.cards.terminal import as_text
from pi_controller.games.whatzit.settings import WhatzitSettings
from pi_controller.games.whatzit.track import load_track
from pi_controller.games.whoowasit.castle import load_castle
from pi_controller.phones.link import _Opening
from pi_controller.phones.messages import (
    LONGEST_REPORT,
    AllPresent,
    FromServer,
    Guess,
    Hello,
    Holder,
    Pong,
    SeatGuess,
    SeatTap,
    Serving,
    Sit,
    Tap,
)
from pi_controller.phones.wording import Wording
from pi_controller.screen.stage import Stage
from pi_controller.settings import Settings, load_settings
from pi_controller.sim.bots import BOTS_FILE, recall_bots
from pi_controller.sound.decoding import PLAYABLE, why_unplayable
from pi_controller.sound.folder import SHIPPED, Phrase
from pi_controller.sound.narrator import Narrator
from pi_controller.sound.script import Script, Translation
from pi_controller.sound.settings import SoundSettings
from pi_controller.stick.card_change import CardRequest, change_of
from pi_controller.stick.changes import UNFINISHED_FILE, Changes
from pi_controller.stick.checking import Proposal, check
from pi_controller.stick.messages import FROM_STICKS
from pi_controller.stick.report import verdict_text
from pi_controller.studio.survey import script_phrases
from pi_controller.studio.voice_cast import load_cast
from pi_controller.table.preferences import Preferences
from pi_controller.table.save import decode, encode
from pi_controller.table.session import Session
from pi_controller.table.settings import RollSource, TableSettings
from pi_controller.table.table import Table
from tests.devices.usb_devices import BUZZ, ENCODER, TWIN
from tests.phones.hands import at_a_puzzle, with_phones
from tests.phones.test_switchboard import CODE, Phone, Room
from tests.screen.moments import SIZES, screenshot
from tests.table.tables import play_to_the_end

PACKAGE = Path(pi_controller.__file__).parent
SAMPLES = Path(__file__).parents[1] / "samples"
BUILDS = Path(__file__).parents[2] / "hardware/settings"
# Parts the stick's settings from the table's, in one input.
DIVIDER = b"\n====\n"
_scratch = tempfile.TemporaryDirectory()


def as_file(name, data):
    path = Path(_scratch.name, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def settings(data):
    load_settings(as_file("settings.toml", data))


def track(data):
    load_track(as_file("track.toml", data))


def castle(data):
    load_castle(as_file("castle.toml", data))


def cards_csv(data):
    _read_cards(as_file("cards.csv", data))


def cards_toml(data):
    _read_cards(as_file("cards.toml", data))


def card_numbers(data):
    as_file("numbered/card-numbers.json", data)
    _read_cards(as_file("numbered/cards.csv", b"answer,layout\nMind over matter,big A\nB,big B"))


def cards_to_remove(data):
    file = as_file("remove.txt", data)
    settings = CardSettings(files=(SAMPLES / "cards.csv",))
    change_of(settings.files, file.parent, CardRequest(file.parent, [], file, settings))


def cards_xlsx(data):
    _read_workbook("cards.xlsx", "xl/worksheets/sheet1.xml", data)


def cards_ods(data):
    _read_workbook("cards.ods", "content.xml", data)


def cards_xls(data):
    _read_cards(as_file("cards.xls", data))


def _read_workbook(sample, sheet, data):
    """Tried as the whole file, or else as the sheet in a sound one, to get past the checksums."""
    path = as_file(sample, data)
    if not data.startswith(b"PK"):
        with ZipFile(SAMPLES / sample) as sound, ZipFile(path, "w") as changed:
            for name in sound.namelist():
                changed.writestr(name, data if name == sheet else sound.read(name))
    _read_cards(path)


def picture(data):
    path = as_file("picture", data)
    with suppress(BadInput):
        check_picture(path)
    load_picture(path, 100)


def script(data):
    folder = as_file("sounds/script/whatzit.toml", data).parents[1]
    script_phrases(Translation(folder, _script()).entries(), {"whatzit": ["An answer"]})


def labels(data):
    """Whatever a translation holds, every label can still be written with every value."""
    folder = as_file("labels/script/labels/whatzit.toml", data).parents[2]
    ours, translated = _labels(), Labels([SHIPPED], folder)
    words = _words_in(ours._words, "whatzit") | {NUMBER: ["1"], TEXT: ["Any"]}
    for name in (name for name in ours._labels if name.startswith("whatzit.")):
        choices = {slot.name: [*words[slot.table]] for slot in slots_in(ours._labels[name])}
        for n in range(max(map(len, choices.values()), default=1)):
            translated(name, **{slot: each[n % len(each)] for slot, each in choices.items()})


def cast(data):
    load_cast(as_file("cast/cast.toml", data).parent).stamp(Phrase("host", "Whatzit?"))


def recording(data):
    from pi_controller.studio.levelling import is_like_ours, read_recording, words_in
    from pi_controller.studio.mastering import Tags, as_clip

    for suffix in PLAYABLE:
        why_unplayable(path := as_file(f"take{suffix}", data))
    if not is_like_ours(sound := read_recording(path)):
        as_clip(words_in(sound), Tags("Take", "levelled"))


def _read_cards(path):
    from pi_controller.games.whatzit.art.rebus.puzzle import draw_puzzle

    for card in load_cards(CardSettings(files=(path,))):
        if card.number > 676:
            as_text(card)
            draw_puzzle(card, 300, 200)


def save(data):
    """Tried as it is, and again under a good checksum, to get at what lies behind that."""
    with suppress(BadInput):
        decode(data)
    _open_each_game(data)


def memory(data):
    """What the table has said, and who has played and won: in use, and saved again."""
    players_page = "menu", button_for(10)
    _open_each_game(data, "yes", "yes", "p1", *players_page, button_for(3), "menu", "repeat")


def _open_each_game(data, *buttons):
    sealed = b'{"format":1,"crc32":%d,"table":%s}' % (zlib.crc32(data), data)
    saved = decode(sealed)
    chosen = Preferences(saved, RollSource.CONTROLLER, tuple(RollSource))
    session = Session(_games(), all_dice(), saved, chosen)
    for game in (None, *_games()):
        table = Table(
            session,
            TableSettings(),
            0,
            Equipment(buttons=frozenset(BUTTONS), lamps=frozenset(BUTTONS)),
        )
        replies = [table.open(game, None, 0)]
        replies += (table.handle(Pressed(button, at)) for at, button in enumerate(buttons))
        for line in (line for reply in replies for line in reply.said):
            _narrator().render(line, 0)
        table.scene()
    encode(session.snapshot(len(buttons)))


def calibration(data):
    cradle_calibration.decode(data)


def usb_lessons(data):
    roster = Roster((), layouts.decode(data))
    for node in ENCODER, TWIN, BUZZ:
        assert roster.plug(node, 0).equipment.buttons <= set(BUTTONS)
    assert layouts.decode(layouts.encode(roster.stored)) == roster.stored


def stages(data):
    progress_on_this_pi(decode_progress(data))


def sim_bots(data):
    (storage := MemoryStorage()).write(BOTS_FILE, data)
    recall_bots(storage)


def stick(data):
    """Its settings are merged into the table's, and what it offers must be fit to start with."""
    brought, _, present = data.partition(DIVIDER)
    changes = Changes(as_file("boot/settings.toml", present))
    folder = as_file("stick/pi-controller/settings.toml", brought).parent.resolve()
    as_file("stick/pi-controller/cards/ours.csv", b"answer,layout\nBig top,big TOP")
    verdict = check(folder.parent, changes, folder)
    verdict_text(verdict)
    if isinstance(verdict, Proposal) and verdict.settings is not None:
        try:
            load_settings(as_file("boot/settings.toml", verdict.settings.encode()))
        except BadInput as error:
            raise AssertionError("the settings that it offers would not start") from error


def stick_note(data):
    """However a power cut has torn it, the next start gets past it."""
    note = as_file(f"torn/{FROM_STICKS}/{UNFINISHED_FILE}", data)
    with patch("os.sync"), patch("os.fsync"):
        Changes(note.parents[1] / "settings.toml").recover()
    assert not note.exists()


def console(data):
    """Every line is parsed, and the first few are obeyed by one long-lived table."""
    for count, line in enumerate(read_lines(io.BufferedReader(io.BytesIO(data)))):
        with suppress(BadInput):
            command = parse(line)
            if count < 3 and isinstance(command, Press | Roll):
                list(answer_in_json(_table(), [line]))


def phone(data):
    """Each line is a message from a phone, while Red's is held by another.

    It learns nothing of Red's, and cannot make the server say what the daemon would refuse.
    """
    room = Room()
    Phone(room, 1, "p1")
    ours = Phone(room, code=None)
    for line in data.decode(errors="replace").splitlines():
        ours.say(line)
        room.wait(0.1)
    assert b"for p1 alone" not in msgspec.json.encode(ours.heard) or f"{1:032x}".encode() in data
    for report in map(msgspec.json.encode, room.reports):
        assert len(report) < LONGEST_REPORT
        msgspec.json.decode(report, type=FromServer)


def phones_server(data):
    """Each line is a report to one long-lived table, which then words and draws its news."""
    table, opening = _table_with_phones()
    daemon, before = table.daemon, table.daemon.status.scene.phones
    with suppress(msgspec.DecodeError):
        for line in data.splitlines()[:20]:
            opening._take(msgspec.json.decode(line, type=FromServer), table.clock.now)
            table.wait(0.05)
    if (phones := daemon.status.scene.phones) and phones != before:
        Wording(table.settings, _narrator()).show(daemon.status.scene, daemon.handsets)
        screenshot(_stage().frame(daemon.status, Box(0, 0, *SIZES[0]), 0), SIZES[0])


def editor(data):
    """Each line is a request's name and its JSON. Whatever the page then shows is in the file."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "cards.toml")
        desk = Desk(CardSet(file), Settings(), Path(folder), list, None)
        requests = desk.edit, desk.delete, desk.renumber, desk.undo, desk.redo, desk.in_capitals
        requests += desk.look, desk.thumbnail, desk.judge, desk.erase, desk.packing
        handlers = {handler.__name__.encode(): handler for handler in requests}
        for name, _, body in (line.partition(b" ") for line in data.splitlines()[:20]):
            if handler := handlers.get(name):
                with suppress(BadInput, msgspec.DecodeError, RecursionError):
                    sent = msgspec.json.decode(body, type=_shape_for(handler))
                    msgspec.json.encode([handler(**asdict(sent)), desk.state()])
        assert CardSet(file).sketches == desk.cards.sketches


@cache
def _table_with_phones():
    table = at_a_puzzle(with_phones(whatzit=WhatzitSettings(timer_seconds=3600)))
    table.press("yes")
    with patch("threading.Thread"):
        return table, _Opening(table.daemon, table.settings, None, lambda _address: None, None)


_stage = cache(lambda: Stage(Settings()))
_games = cache(lambda: Games(Settings()))
_narrator = cache(lambda: Narrator(SoundSettings()))
_labels = cache(lambda: Labels([SHIPPED]))
_script = cache(lambda: Script(SHIPPED))
_table = cache(lambda: VirtualTable(seed=1))


def _samples(pattern):
    return [path.read_bytes() for path in SAMPLES.glob(pattern)]


def _workbook_seeds(sample, sheet):
    with ZipFile(SAMPLES / sample) as archive:
        return [*_samples(sample), archive.read(sheet)]


def _xls_seed():
    import xlwt

    book = xlwt.Workbook()
    sheet = book.add_sheet("Cards")
    for place, value in enumerate(("answer", "layout", 0.5, "half PRICE")):
        sheet.write(*divmod(place, 2), value, xlwt.easyxf(num_format_str="0%"))
    book.save(file := io.BytesIO())
    return file.getvalue()


def _picture_seeds():
    import pillow_heif
    from PIL import Image

    pillow_heif.register_heif_opener()
    image, notes = Image.linear_gradient("L").resize((24, 16)), Image.Exif()
    notes[0x0112] = 6
    kinds = ("PNG", "JPEG", "WEBP", "HEIF", "AVIF", "GIF", "BMP", "TIFF")
    for mode, kind in (("CMYK", "JPEG"), ("P", "PNG"), *(("RGB", kind) for kind in kinds)):
        image.convert(mode).save(file := io.BytesIO(), kind, exif=notes.tobytes())
        yield file.getvalue()


def _recording_seeds():
    from tests.sound.takes import after_a_tag, from_a_phone, hum, hummed

    sound = hummed(0.07)
    plain = (("wav", None), ("wav", "ima_adpcm"), ("ogg", None), ("ogg", "opus"), ("mp3", None))
    yield from (hum(container, codec, sound) for container, codec in plain)
    yield from (hum("aiff", None, sound), flac := hum("flac", None, sound), after_a_tag(flac))
    yield from (from_a_phone(*kind, sound) for kind in (("ipod", "aac"), ("webm", "libopus")))


def _memory_seeds():
    table = play_to_the_end(VirtualTable(game="whatzit", seed=1))
    table.press("yes")
    saved = json.loads(table.storage.read(SAVE_FILE))["table"]
    kept = {key: saved[key] for key in ("chance", "players", "juniors", "records", "memory")}
    yield json.dumps(kept).encode()


def _label_seeds():
    yield (SHIPPED / "script/labels/whatzit.toml").read_bytes()
    yield b'[words.button]\np1 = "Rot"\n[words.deck]\nwicked = "Fies"\n[labels]\ntitle = "Was?"'


def _stick_seeds(every_setting):
    builds = [path.read_bytes() for path in sorted(BUILDS.glob("*.toml"))]
    brought = [*builds[1:], b'cards.files = ["cards/ours.csv"]\n[Whatzit]\ntimer_seconds = 45']
    yield from map(DIVIDER.join, zip(brought, builds, strict=True))
    yield every_setting + DIVIDER + builds[0]


def _as_lines(*messages):
    return msgspec.json.Encoder().encode_lines(messages)


def _phone_seeds():
    hello, sit = Hello(CODE, "f" * 32), Sit("p2", "Zoë")
    yield _as_lines(hello, sit, Pong(1, 5.0), Tap("p2", 7, 5.1), Guess("big top", 7, 5.2))
    yield _as_lines(hello, Sit("p1", "Jo"), Tap("yes", 0, 0))


def _server_seeds():
    table, _ = _table_with_phones()
    race, menu = table.daemon.handsets["p2"].guess, SeatTap("p2", "menu", 0, 0)
    serving = Serving("192.0.2.7", 8642, {"p2": Holder("f" * 32, "Zoë", "awake")}, True)
    yield _as_lines(serving, SeatGuess("p2", "big top", race, 0.1), AllPresent(9.0), menu)
    yield _as_lines(serving, SeatTap("p2", "p2", race, 0.15), SeatTap("p4", "yes", 0, 0))


def _editor_seeds():
    card = {"number": 1001, "answer": "Zoë's cat", "layout": "4x GET IT in 🚪", "hint": "Purr"}
    requests = {
        "edit": {"before": {"number": 1001}, "after": card},
        "look": {"card": card | {"layout": "jack inside red box"}, "width": 300},
        "in_capitals": {"layout": "mind over matter"},
        "thumbnail": {"number": 5, "layout": "big T"},
        "judge": {"card": card, "guess": "zoes cat"},
        "erase": {"number": 1001, "column": "hint", "text": "Purr"},
        "renumber": {"moves": {"1001": 1002}},
        "delete": {"number": 1002},
        **{name: {} for name in ("undo", "redo", "packing")},
    }
    first, *rest = (
        f"{name} {json.dumps(sent, ensure_ascii=False)}" for name, sent in requests.items()
    )
    return [
        "\n".join(lines).encode() for lines in ([first, *rest], *([first, each] for each in rest))
    ]


def seeds():
    example = (PACKAGE / "settings.example.toml").read_text().splitlines()
    live = "\n".join(line.removeprefix("#") for line in example if not line.startswith("# "))
    shipped = (PACKAGE / "games/whatzit/cards/wicked.csv").read_text().splitlines()
    return {
        settings: [live.encode()],
        track: [(PACKAGE / "games/whatzit/track.toml").read_bytes()],
        castle: [(PACKAGE / "games/whoowasit/castle.toml").read_bytes()],
        cards_csv: [f"{shipped[0]}\n1{row}".encode() for row in shipped[1:]]
        + _samples("cards.csv")
        + ["answer;layout\nКот;КОТ over É".encode("cp1251", "ignore")],  # noqa: RUF001
        cards_xlsx: _workbook_seeds("cards.xlsx", "xl/worksheets/sheet1.xml"),
        cards_xls: [_xls_seed()],
        cards_ods: _workbook_seeds("cards.ods", "content.xml"),
        card_numbers: _samples("from-sticks-2/from-sticks/card-numbers.json"),
        cards_to_remove: [b"all", b"1001-1002, 1003\r\nLong division\n1001  Long division"],
        picture: _picture_seeds(),
        script: _samples("sounds/script/whatzit.toml"),
        labels: _label_seeds(),
        cast: [(SHIPPED / "cast.toml").read_bytes()],
        recording: _recording_seeds(),
        cards_toml: _samples("cards.toml"),
        save: [saved.partition(b'"table":')[2].rstrip()[:-1] for saved in _samples("table-*.json")],
        memory: _memory_seeds(),
        calibration: _samples("cradle-*.json"),
        usb_lessons: _samples("usb-buttons-*.json"),
        stages: _samples("stages-*.json"),
        sim_bots: _samples("sim-bots-*.json"),
        stick: _stick_seeds(live.encode()),
        stick_note: [b'["W3RhYmxlXQo=","",null]'],
        phone: _phone_seeds(),
        phones_server: _server_seeds(),
        editor: _editor_seeds(),
        console: [
            b"press 1\npress p1\npress p2\npress p3\npress yes\nroll white 3\nwait 9\nstatus\n",
            b"press 2\npress red\npress yes\nroll castle ghost\npress menu\nhold power\n",
        ],
    }
