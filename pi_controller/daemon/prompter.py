"""Follows the voice through its lines, so that the screen and the lamps keep in step with it."""

from collections.abc import Iterable, Sequence

from pi_controller.core.controls import Glow
from pi_controller.core.lines import Line
from pi_controller.core.structs import replace
from pi_controller.games.interface import Public
from pi_controller.sound.utterance import Utterance
from pi_controller.table.scene import Cue, Cut, Mode, Reply, Scene


class Prompter:
    """Lines and utterances are told apart by identity, since the same words can come twice."""

    def __init__(self) -> None:
        self._cues: list[tuple[Utterance, Cue]] = []
        # The last move's share of them. Any others are clues, which play has overtaken.
        self._newest: list[tuple[Utterance, Cue]] = []

    def follow(self, reply: Reply, utterances: Iterable[Utterance]) -> None:
        cues = list(zip(utterances, (_cue_for(line, reply) for line in reply.said), strict=True))
        self._cues += cues
        if reply.cut in (Cut.NEWS, Cut.EVERYTHING) or reply.cues:
            self._newest = cues

    def in_step(self, scene: Scene, unsaid: Sequence[Utterance], *, aloud: bool) -> Scene:
        """`unsaid` begins with what is being said now."""
        to_come = set(map(id, unsaid))
        self._cues = [pair for pair in self._cues if id(pair[0]) in to_come]
        if not self._cues or scene.mode is not Mode.PLAY:
            return scene
        utterance, cue = self._cues[0]
        told, board = _next_still(self._cues, to_come), _next_still(self._newest, to_come)
        if told and told is not board:
            told = _overtaken(told, board or scene.public)
        scene = replace(scene, voice=utterance.voice, saying=cue.line.name, told=told)
        if cue.is_story and aloud:
            # Any move would cut the story short, so none is invited yet.
            return replace(scene, lamps={"repeat": Glow.STEADY}, prompt=())
        return scene


def _next_still(cues: Iterable[tuple[Utterance, Cue]], to_come: set[int]) -> Public | None:
    return next((cue.told for each, cue in cues if cue.told and id(each) in to_come), None)


def _overtaken(told: Public, board: Public | None) -> Public | None:
    """The board keeps up with the players, since going back to `told` would undo their moves."""
    if board is None or board.game != told.game or board.waiting == "join":
        return board
    return board.knowing_only(told)


def _cue_for(line: Line, reply: Reply) -> Cue:
    return next((cue for cue in reply.cues if cue.line is line), Cue(line))
