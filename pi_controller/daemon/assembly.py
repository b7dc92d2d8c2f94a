"""Puts a daemon together. Real and mock tables differ only in the parts that are handed in."""

import os
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from queue import SimpleQueue

from msgspec import Struct

from pi_controller.core.chance import Chance
from pi_controller.core.clock import Clock
from pi_controller.core.lines import Lines
from pi_controller.daemon.accessories import Accessories, Readers
from pi_controller.daemon.announcer import Announcer
from pi_controller.daemon.loop import Daemon, Inbox, Loader, Nudge
from pi_controller.daemon.saver import Background, Saver, StateFiles, Written
from pi_controller.daemon.storage import SAVE_FILE, Storage, spare_of
from pi_controller.devices.panel import Panel
from pi_controller.devices.ports.hardware import Hardware
from pi_controller.games.interface import JudgesGuesses
from pi_controller.games.registry import Games, all_dice
from pi_controller.language import check_essential_clips, narrator_for
from pi_controller.settings import Settings
from pi_controller.sound.languages import Languages
from pi_controller.sound.mixer_output import MixerOutput
from pi_controller.sound.output import Output
from pi_controller.sound.speaker import Speaker
from pi_controller.table import save
from pi_controller.table.preferences import Preferences
from pi_controller.table.session import SAVE_IS_LOST, SPARE_IS_USED, Session
from pi_controller.table.settings import RollSource
from pi_controller.table.table import Table


class Surroundings(Struct, frozen=True, kw_only=True):
    """The world outside the daemon. `output` and `disk` are made with a way to wake the loop."""

    clock: Clock
    hardware: Hardware
    storage: Storage
    output: Callable[[Callable[[], None]], Output]
    disk: Callable[[Callable[[Written], None]], Background]
    # Only the service has the machine to itself.
    is_the_service: bool = False
    # The console has no screen for their code, and no real time for them to play in.
    serves_phones: bool = False


def assemble(settings: Settings, world: Surroundings) -> Daemon:
    """Raises `BadInput` or `Unavailable` if the settings cannot be used."""
    games = Games(settings)
    narrator = narrator_for(settings)
    narrator.check_folder()
    check_essential_clips(settings)

    inbox: Inbox = SimpleQueue()
    wake = partial(inbox.put, Nudge())
    saver = Saver(world.storage, world.disk(inbox.put))
    files = StateFiles(world.storage, saver, world.clock)
    panel = Panel(
        settings.wiring,
        world.hardware,
        world.clock,
        inbox.put,
        files,
        takes_keyboards=world.is_the_service,
        is_public=settings.table.kiosk,
    )
    accessories = Accessories(settings, world.hardware, panel, files, world.clock, inbox.put)
    stage_check = accessories.stage_check() if world.is_the_service else None
    speaker = Speaker(settings.sound, world.output(wake))
    session = _recall(files, settings, games, accessories.sources, narrator.languages)
    narrator = narrator.speaking(session.chosen.language)
    table = Table(
        session,
        settings.table,
        world.clock(),
        panel.equipment,
        accessories.services,
        speaker.next_card,
        stage_check,
        serves_phones=world.serves_phones,
    )
    loading_games = [partial(games.get, name) for name in games]
    return Daemon(
        clock=world.clock,
        inbox=inbox,
        table=table,
        panel=panel,
        readers=Readers(accessories.readers),
        speaker=speaker,
        announcer=Announcer(narrator, speaker, saver),
        saver=saver,
        loader=Loader([narrator.load, *loading_games], wake),
        judges=Loader([partial(_prepare_to_judge, games, name) for name in games], wake),
    )


def _prepare_to_judge(games: Games, name: str) -> None:
    if isinstance(game := games[name], JudgesGuesses):
        game.prepare_to_judge()


def _recall(
    files: StateFiles,
    settings: Settings,
    games: Games,
    sources: Sequence[RollSource],
    languages: Languages,
) -> Session:
    latest, spare = (files.read(name, save.decode) for name in (SAVE_FILE, spare_of(SAVE_FILE)))
    apology: Lines = ()
    if latest is None and spare:
        apology = (SPARE_IS_USED,)
    elif latest is None and files.ruined & {SAVE_FILE, spare_of(SAVE_FILE)}:
        apology = (SAVE_IS_LOST,)
    saved = latest or spare or save.Save(Chance(int.from_bytes(os.urandom(6))))
    chosen = Preferences(
        saved,
        rolls=settings.table.rolls,
        sources=sources,
        sound_card=settings.sound.card,
        board=settings.board,
        is_public=settings.table.kiosk,
        phones=settings.table.phones,
        language=languages.usual,
        languages=languages.codes,
    )
    return Session(games, all_dice(), saved, chosen, spare=spare, apology=apology)


def live_daemon(
    settings: Settings, hardware: Hardware, storage: Storage, *, is_the_service: bool = False
) -> Daemon:
    world = Surroundings(
        clock=time.monotonic,
        hardware=hardware,
        storage=storage,
        output=partial(MixerOutput, settings.sound),
        disk=disk_thread,
        is_the_service=is_the_service,
        serves_phones=True,
    )
    daemon = assemble(settings, world)
    # The first word waits for pygame, so nothing else may load while the sound thread imports it.
    daemon.loader.jobs.insert(0, partial(import_module, "pi_controller.sound.mixer"))
    return daemon


def disk_thread(post: Callable[[Written], None]) -> Background:
    """A daemon thread, so that a disk which never answers cannot stop us from exiting."""
    jobs: SimpleQueue[Callable[[], Written]] = SimpleQueue()

    def work() -> None:
        while True:
            post(jobs.get()())

    threading.Thread(target=work, name="disk", daemon=True).start()
    return jobs.put
