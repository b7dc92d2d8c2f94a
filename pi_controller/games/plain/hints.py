"""What the simulator tells a newcomer: which keys do what the game asks, and which dice it uses."""

from enum import Enum
from typing import Generic, TypeAlias

from msgspec import Struct

from pi_controller.core.controls import ACTIONS, BUZZERS, ROOMS
from pi_controller.core.labels import Labels
from pi_controller.games.interface import Moment, P
from pi_controller.games.plain.seats import Seats


class Tool(Enum):
    """What the simulator offers beside the panel's buttons."""

    THROW = "throw"
    PEEK = "peek"
    ADD_BOT = "add a bot"


# A button or a tool, and what it does now.
Steps: TypeAlias = tuple[tuple[str | Tool, str], ...]


class Advice(Struct, frozen=True):
    news: str = ""
    steps: Steps = ()


class Hints(Generic[P]):
    """A game overrides whichever of these it has more to say about."""

    def __init__(
        self, sections: Struct, labels: Labels, seats: Seats[P], *, memory_aids: bool
    ) -> None:
        self.labels = labels
        self.seats = seats
        self.memory_aids = memory_aids

    def advise(self, moment: Moment[P], *, peeking: bool) -> Advice:
        if moment.public.waiting == "join":
            return self.joining(moment.public)
        if moment.public.waiting == "over":
            return self.over(moment.public)
        return self.playing(moment)

    def joining(self, public: P) -> Advice:
        players = {*self.seats.seated(public), *self.seats.bots}
        start, add_bot = ("yes", self.labels("sim.start")), self.add_a_bot()
        if not self.seats.has_room(public):
            return Advice(self.labels("sim.seats_taken"), (start,))
        if players <= set(self.seats.bots):
            free = next(seat for seat in BUZZERS if seat not in players)
            join = free, self.labels("sim.join_as", player=free)
            return Advice(self.labels("sim.press_to_join"), (join, add_bot))
        return Advice(self.labels("sim.join_or_start"), (start, add_bot))

    def over(self, public: P) -> Advice:
        steps = ("yes", self.labels("sim.play_again")), self.after_the_game(public)
        return Advice(self.labels("sim.over"), steps)

    def playing(self, moment: Moment[P]) -> Advice:
        player = self.actor(moment.public)
        if player is None:
            return Advice(self.labels("sim.click_a_lit_button"))
        if player in moment.bots:
            return Advice(self.labels("sim.bot_plays", player=player))
        if not moment.dice:
            return self.choosing(moment, player)
        keyed = any(room in moment.lamps for room in ROOMS)
        news = self.labels("sim.throw_and_key" if keyed else "sim.throw_to_read", player=player)
        return Advice(news, ((Tool.THROW, self.labels("sim.throw")), *self.lit_actions(moment)))

    def actor(self, public: P) -> str | None:
        """The player whom the game waits for."""
        return public.turn

    def choosing(self, moment: Moment[P], player: str) -> Advice:
        return Advice(self.labels("sim.choose", player=player), self.lit_actions(moment))

    def after_the_game(self, public: P) -> tuple[str, str]:
        """What to offer beside another game."""
        return "menu", self.labels.button("menu")

    def lit_actions(self, moment: Moment[P]) -> Steps:
        return tuple((each, self.labels.button(each)) for each in ACTIONS if each in moment.lamps)

    def add_a_bot(self) -> tuple[Tool, str]:
        return Tool.ADD_BOT, self.labels("sim.add_a_bot")

    def dice_in_use(self, moment: Moment[P]) -> tuple[str, ...]:
        """The dice to put in the tray. With none, those that are there stay."""
        return moment.dice

    def last_roll(self, public: P) -> dict[str, str]:
        """The face that each die showed, if the game keeps it."""
        return {}
