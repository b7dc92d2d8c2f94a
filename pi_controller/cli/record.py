"""`pi-controller record`: makes missing and stale clips, and levels a family's recordings."""

import argparse
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pi_controller.core.errors import BadInput, harmless, warn
from pi_controller.core.translations import Remark
from pi_controller.language import left_out_of_language
from pi_controller.settings import Settings, load_settings
from pi_controller.sound.decoding import why_unplayable
from pi_controller.sound.folder import SHIPPED
from pi_controller.studio.model_files import ModelFiles, missing_extra

if TYPE_CHECKING:
    from pi_controller.studio.inventory import Inventory, Order
    from pi_controller.studio.levelling import Levelling

_NOT_OUR_CLIP = "is unused here, and is kept. Move it to the folder that you name under [sound]."
_NOT_OUR_EFFECT = "is not the effect that we make, and is kept. To have ours again, delete it."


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
        from pi_controller.studio.recorder import missing_effects
    except ImportError as error:
        raise missing_extra(error, "recordings" if args.list or args.check else "voices") from error

    if args.models and not args.models.is_dir():
        raise BadInput(f"{args.models} is not a folder. Give --models the one with the files.")
    if (folder := settings.sound.folder) and folder.exists():
        left_out = left_out_of_language(settings)
    else:
        left_out = []
    order = order_for(settings.sound.folder, settings)
    if args.list:
        for phrase in order.phrases:
            print(f"{phrase.path_in(Path()).as_posix()}\t{phrase.text}")
        return 0
    inventory = take_inventory(order)
    effects = missing_effects() if order.folder == SHIPPED else []
    levelling, unheard = _own_recordings(order, inventory, settings)
    remarks = left_out + unheard
    if args.check:
        return _report(order, inventory, effects, levelling, remarks)
    for path, why in remarks:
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
) -> tuple["Levelling", list[Remark]]:
    """What there is to level, and the files that only their owner can mend."""
    from pi_controller.studio.levelling import Levelling, plan_levelling
    from pi_controller.studio.recorder import changed_effects
    from pi_controller.studio.survey import every_phrase, unheard_files
    from pi_controller.studio.voice_cast import unused_cast

    if order.folder == SHIPPED:
        clips = [(path, _NOT_OUR_CLIP) for path in inventory.misplaced]
        return Levelling(), clips + [(path, _NOT_OUR_EFFECT) for path in changed_effects()]
    phrases = every_phrase(order.folder, settings)
    levelling = plan_levelling(order.folder, phrases)
    unheard = unheard_files(order.folder, phrases) | levelling.faults
    remarks = [*unheard.items(), *unused_cast(order.folder, phrases)]
    in_hand = {*levelling.due, *inventory.unused}
    return levelling, [(path, why) for path, why in remarks if path not in in_hand]


def _report(
    order: "Order",
    inventory: "Inventory",
    effects: list[str],
    levelling: "Levelling",
    remarks: list[Remark],
) -> int:
    work = [
        *(f"no clip: {phrase.voice}: {phrase.text}" for phrase in inventory.missing),
        *(f"stale: {phrase.voice}: {phrase.text}" for phrase in inventory.stale),
        *(f"unused: {path}" for path in inventory.unused),
        *(f"no effect: {name}" for name in effects),
        *(f"to level: {path}{_until_levelled(path)}" for path in levelling.due),
        *(f"{path}: {why}" for path, why in remarks),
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
    from pi_controller.studio.recorder import make_effect, record
    from pi_controller.studio.voices import synthesise

    speak = partial(synthesise, ModelFiles(models))
    for name in effects:
        make_effect(name)
    total = len(inventory.missing) + len(inventory.stale)
    for count, path in enumerate(record(order, inventory, speak), start=1):
        print(f"{count}/{total} {path.relative_to(order.folder)}", flush=True)
    print(
        f"{order.folder}: {total} clips recorded, {len(order.phrases) - total} kept,"
        f" {len(inventory.unused)} removed."
    )
