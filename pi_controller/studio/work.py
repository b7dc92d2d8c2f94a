"""All that `pi-controller record` finds to do in one folder, and the doing of it."""

from collections.abc import Iterator
from pathlib import Path

from pi_controller.core.errors import BadInput
from pi_controller.core.translations import Remark
from pi_controller.language import left_out_of_language
from pi_controller.settings import Settings
from pi_controller.sound.decoding import why_unplayable
from pi_controller.sound.folder import SHIPPED
from pi_controller.studio import recorder
from pi_controller.studio.levelling import Levelling, level, plan_levelling
from pi_controller.studio.recorder import Order, Synthesiser
from pi_controller.studio.survey import every_phrase, unheard_files
from pi_controller.studio.voice_cast import unused_cast

_NOT_OUR_CLIP = "is unused here, and is kept. Move it to the folder that you name under [sound]."
_NOT_OUR_EFFECT = "is not the effect that we make, and is kept. To have ours again, delete it."


class Work:
    """`remarks` name what only the folder's owner can mend."""

    def __init__(self, order: Order, settings: Settings) -> None:
        self.order = order
        self.remarks: list[Remark] = []
        self._clips = recorder.take_inventory(order)
        self._effects: list[str] = []
        self._levelling = Levelling()
        if order.folder == SHIPPED:
            self._effects = recorder.missing_effects()
            self.remarks += ((path, _NOT_OUR_CLIP) for path in self._clips.misplaced)
            self.remarks += ((path, _NOT_OUR_EFFECT) for path in recorder.changed_effects())
        elif order.is_a_familys and order.folder.exists():
            self.remarks += left_out_of_language(settings)
            phrases = every_phrase(order.folder, settings)
            self._levelling = plan_levelling(order.folder, phrases)
            unheard = unheard_files(order.folder, phrases) | self._levelling.faults
            in_hand = {*self._levelling.due, *self._clips.unused}
            self.remarks += ((path, why) for path, why in unheard.items() if path not in in_hand)
            self.remarks += unused_cast(order.folder, phrases)

    def listed(self) -> list[str]:
        return [
            *(f"no clip: {phrase.voice}: {phrase.text}" for phrase in self._clips.missing),
            *(f"stale: {phrase.voice}: {phrase.text}" for phrase in self._clips.stale),
            *(f"unused: {path}" for path in self._clips.unused),
            *(f"no effect: {name}" for name in self._effects),
            *(f"to level: {path}{_until_levelled(path)}" for path in self._levelling.due),
            *(f"{path}: {why}" for path, why in self.remarks),
        ]

    def do(self, synthesise: Synthesiser) -> Iterator[str]:
        """Yields a line of progress after each file."""
        folder, clips = self.order.folder, self._clips
        total = len(clips.missing) + len(clips.stale)
        try:
            for recording, outdated in self._levelling.due.items():
                yield f"levelled {level(recording, outdated).relative_to(folder)}"
            for name in self._effects:
                recorder.make_effect(name)
            for count, path in enumerate(recorder.record(self.order, clips, synthesise), start=1):
                yield f"{count}/{total} {path.relative_to(folder)}"
        except OSError as error:
            raise BadInput(
                f"{folder}: cannot be written ({error.strerror})."
                " Set folder under [sound] to one that can."
            ) from error
        kept = len(self.order.phrases) - total
        yield f"{folder}: {total} clips recorded, {kept} kept, {len(clips.unused)} removed."


def _until_levelled(path: Path) -> str:
    cause = why_unplayable(path)
    return f" (it {cause}, and unplayable until then)" if cause else ""
