"""All that Whatzit? brings to the table."""

from pi_controller.games.parts import Parts
from pi_controller.games.whatzit.art.faces import face_marks
from pi_controller.games.whatzit.art.poster import poster
from pi_controller.games.whatzit.dice import DICE
from pi_controller.games.whatzit.game import load
from pi_controller.games.whatzit.hints import Hints
from pi_controller.games.whatzit.kit import kit
from pi_controller.games.whatzit.public import WhatzitPublic
from pi_controller.games.whatzit.screen import Screen
from pi_controller.games.whatzit.seats import Seats
from pi_controller.games.whatzit.settings import Sections, in_the_simulator
from pi_controller.games.whatzit.speech import spoken_texts
from pi_controller.games.whatzit.state import State

PARTS = Parts[Sections, State, WhatzitPublic, Seats](
    load=load,
    sections=Sections,
    in_the_simulator=in_the_simulator,
    dice=DICE,
    face_marks=face_marks,
    poster=poster,
    screen=Screen,
    seats=Seats,
    hints=Hints,
    kit=kit,
    spoken_texts=spoken_texts,
)
