from pi_controller.games.interface import Public


class LadderPublic(Public, frozen=True, kw_only=True):
    """What the screen, the bots and the console get to see."""

    top: int
    heights: dict[str, int]
