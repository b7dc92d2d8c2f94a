"""Bots in the simulator take their turns as a careful team would."""

from pi_controller.games.plain import seats as plain
from pi_controller.games.whoowasit.public import WhoowasitPublic
from pi_controller.games.whoowasit.state import MOST_PLAYERS


class Seats(plain.Seats[WhoowasitPublic]):
    most_players = MOST_PLAYERS

    def seated(self, public: WhoowasitPublic) -> tuple[str, ...]:
        return public.players
