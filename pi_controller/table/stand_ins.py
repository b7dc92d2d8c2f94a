"""On a table with few buttons, the buzzers stand for the choices that have none of their own.

An action always has the same buzzer. Other choices take the buzzers in order, so that they can be
counted as well as told by colour. Those that are left over are reached with `next`.
"""

from collections.abc import Collection

from msgspec import Struct

from pi_controller.core.controls import ACTION_BUZZERS, BUZZERS, LIGHTS, Equipment, Glow
from pi_controller.core.lines import Lines, say
from pi_controller.core.structs import replace
from pi_controller.games.interface import Ask
from pi_controller.table.scene import Choices, Scene

TAKE_IT = say("table.take_it")
# With fewer, `next` is as quick.
_FEWEST_BUZZERS = 2
_NO_BUZZERS_COLOUR = "#ffffff"


class StandIns(Struct, frozen=True):
    ask: Ask = Ask()
    # The choice that each buzzer stands for.
    buzzers: dict[str, str] = {}
    # The choices that only `next` reaches.
    left_over: tuple[str, ...] = ()
    # A buzzer that keeps its own meaning.
    roller: str | None = None

    def __bool__(self) -> bool:
        return bool(self.offered())

    @property
    def choices(self) -> tuple[str, ...]:
        return *self.buzzers.values(), *self.left_over

    def offered(self, picked: str | None = None) -> dict[str, str]:
        """A choice that has been picked is taken by `yes`, and no longer by its buzzer."""
        if self.ask.by_yes and not picked:
            return self.buzzers | {"yes": self.ask.among[0]}
        if picked and self:
            return {at: each for at, each in self.buzzers.items() if each != picked} | {
                "yes": picked
            }
        return self.buzzers

    def in_stepping_order(self, choices: Choices) -> Choices:
        """`next` goes first to what nothing else reaches."""
        first = {each: choices[each] for each in self.left_over}
        return {**first, **choices} if first else choices

    def aloud(self, names: Choices, known: Collection[str] = ()) -> Lines:
        """Which buzzer is which. `known` names the choices and lines that need no telling."""
        said: Lines = ()
        for buzzer, choice in self.buzzers.items():
            was_told = _told(choice) in known
            if not (choice in known or self.ask.by_yes or (was_told and choice in self.ask.asides)):
                said += say("table.stand_in", buzzer=buzzer), replace(names[choice], short=was_told)
        if said and any(each in known for each in self.buzzers.values() if each in ACTION_BUZZERS):
            # With the usual actions unsaid, this one would sound like an order.
            said = say("table.you_can_press"), *said
        if self.left_over and (said or TAKE_IT.name not in known):
            said += (say("table.next_for_more"),)
        return said + tuple(line for line in self.ask.tips if line.name not in known)

    def learned_from(self, choice: str) -> tuple[str, ...]:
        """What players know once they have found its buzzer. Only actions keep theirs."""
        actions = [each for each in self.buzzers.values() if each in ACTION_BUZZERS]
        used = [choice] if choice in actions else []
        return *used, *map(_told, actions), *(line.name for line in self.ask.tips)

    def shown_in(self, scene: Scene) -> Scene:
        """A choice fills its lamp with its buzzer's colour, and no piece shows beside choices."""
        if not self:
            return scene
        offered = self.offered(scene.picked)
        colours = dict.fromkeys(self.left_over, _NO_BUZZERS_COLOUR) | {
            choice: LIGHTS[buzzer] for buzzer, choice in self.buzzers.items()
        }
        # What is merely open goes dark, where no buzzer reaches it now.
        idle = (*BUZZERS, *(self.ask.earlier.among if self.ask.earlier else ()))
        lamps = dict.fromkeys(offered, Glow.STEADY) | {
            lamp: glow
            for lamp, glow in scene.lamps.items()
            if lamp not in idle or glow is not Glow.STEADY
        }
        are_actions = colours.keys() <= ACTION_BUZZERS.keys()
        tints = scene.tints if are_actions else colours
        return replace(scene, offered=offered, lamps=lamps, tints=tints)


NONE = StandIns()


def _told(action: str) -> str:
    """Its name in the table's memory, once players have heard which buzzer it has."""
    return f"buzzer for {action}"


def stand_ins_for(ask: Ask | None, equipment: Equipment, roller: str | None = None) -> StandIns:
    has = equipment.features
    lacking = [each for each in ask.among if each not in has] if ask else []
    if not (ask and lacking) or len(has.intersection(BUZZERS)) < _FEWEST_BUZZERS:
        return NONE
    free: list[str] = [each for each in BUZZERS if each in has and each != roller]
    buzzers = {at: each for each, at in ACTION_BUZZERS.items() if each in lacking and at in free}
    others = [each for each in lacking if each not in (*ACTION_BUZZERS, *ask.by_next)]
    free = [each for each in free if each not in buzzers]
    if ask.player in free and len(others) < len(free):
        # A hand that has just pressed it is likely to do so again.
        free.remove(ask.player)
    buzzers |= zip(free, others, strict=False)
    if ask.by_yes:
        return StandIns(ask, buzzers)
    left_over = tuple(each for each in lacking if each not in buzzers.values())
    return StandIns(ask, buzzers, left_over, roller) if buzzers else NONE
