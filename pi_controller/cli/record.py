"""`pi-controller record`: makes missing and stale clips, and levels a family's recordings."""

import argparse
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pi_controller.core.errors import BadInput, harmless, warn
from pi_controller.language import labels_for
from pi_controller.settings import Settings, load_settings
from pi_controller.sound.clip_formats import why_unplayable
from pi_controller.sound.folder import SHIPPED
from pi_controller.studio.model_files import ModelFiles, missing_extra

if TYPE_CHECKING:
    from pi_controller.studio.inventory import Inventory, Order
    from pi_controller.studio.levelling import Levelling


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="settings that name your cards and sound folder"
    )
    parser.add_argument(
        "--models", type=Path, metavar="FOLDER", help="look here for speech models, then on the hub"
    )
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument(
        "--check",
        action="store_true",
        help="list the work without doing it; exit 1 if there is any",
    )
    instead.add_argument(
        "--list",
        action="store_true",
        help="print each clip's file and words, to record it yourself",
    )


def run(args: argparse.Namespace) -> int:
    settings = load_settings(args.config)
    try:
        from pi_controller.studio.inventory import order_for, take_inventory
        from pi_controller.studio.recorder import stale_effects
    except ImportError as error:
        raise missing_extra(error, "recordings" if args.list or args.check else "voices") from error

    if args.models and not args.models.is_dir():
        raise BadInput(f"{args.models} is not a folder. Give --models the one with the files.")
    if faults := labels_for(settings).faults:
        raise BadInput(faults[0])
    order = order_for(settings.sound.folder, settings)
    if args.list:
        for phrase in order.phrases:
            print(f"{phrase.path_in(Path()).as_posix()}\t{phrase.text}")
        return 0
    inventory = take_inventory(order)
    effects = stale_effects() if order.folder == SHIPPED else []
    levelling, unheard = _own_recordings(order, inventory, settings)
    if args.check:
        return _report(order, inventory, effects, levelling, unheard)
    for path, why in unheard.items():
        warn(f"{path}: {why}")
    try:
        _level(order, levelling)
        _record(order, inventory, effects, args.models)
    except OSError as error:
        raise BadInput(
            f"{order.folder}: cannot be written ({error.strerror})."
            " Set folder under [sound] to one that can."
        ) from error
    return 0


def _own_recordings(
    order: "Order", inventory: "Inventory", settings: Settings
) -> tuple["Levelling", dict[Path, str]]:
    """What there is to level, and the files that only their owner can mend."""
    from pi_controller.studio.levelling import Levelling, plan_levelling
    from pi_controller.studio.survey import every_phrase, unheard_files

    if order.folder == SHIPPED:
        return Levelling(), {}
    phrases = every_phrase(order.folder, settings)
    levelling = plan_levelling(order.folder, phrases)
    unheard = unheard_files(order.folder, phrases) | levelling.faults
    in_hand = {*levelling.due, *inventory.unused}
    return levelling, {path: why for path, why in unheard.items() if path not in in_hand}


def _report(
    order: "Order",
    inventory: "Inventory",
    effects: list[str],
    levelling: "Levelling",
    unheard: dict[Path, str],
) -> int:
    work = [
        *(f"no clip: {phrase.voice}: {phrase.text}" for phrase in inventory.missing),
        *(f"stale: {phrase.voice}: {phrase.text}" for phrase in inventory.stale),
        *(f"unused: {path}" for path in inventory.unused),
        *(f"stale effect: {name}" for name in effects),
        *(f"to level: {path}{_until_levelled(path)}" for path in levelling.due),
        *(f"{path}: {why}" for path, why in unheard.items()),
    ]
    content = f"All {len(order.phrases)} clips in {order.folder} are up to date."
    print(harmless("\n".join(work) or content))
    return 1 if work else 0


def _until_levelled(path: Path) -> str:
    cause = why_unplayable(path)
    return f" (it {cause}, and unplayable until then)" if cause else ""


def _level(order: "Order", levelling: "Levelling") -> None:
    from pi_controller.studio.levelling import level

    for recording, outdated in levelling.due.items():
        copy = level(recording, outdated).relative_to(order.folder)
        print(harmless(f"levelled {copy}"), flush=True)


def _record(
    order: "Order", inventory: "Inventory", effects: list[str], models: Path | None
) -> None:
    from pi_controller.studio.recorder import record, remake_effect
    from pi_controller.studio.voices import synthesise

    speak = partial(synthesise, ModelFiles(models))
    for name in effects:
        remake_effect(name)
    total = len(inventory.missing) + len(inventory.stale)
    for count, path in enumerate(record(order, inventory, speak), start=1):
        print(f"{count}/{total} {path.relative_to(order.folder)}", flush=True)
    print(
        f"{order.folder}: {total} clips recorded, {len(order.phrases) - total} kept,"
        f" {len(inventory.unused)} removed."
    )
