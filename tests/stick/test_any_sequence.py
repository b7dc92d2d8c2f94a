"""Cards come by any sequence of sticks, edits and take-backs. None goes or moves unannounced."""

import re
import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from pi_controller.games.whatzit.cards import CardSettings, load_cards
from pi_controller.games.whatzit.cards.own import record_numbers
from tests.install.scratch import files_under
from tests.stick.box import Box, picture, says, sheet
from tests.table.tables import heard, press

ANSWERS = "Ant", "Bee", "Cat", "Dog", "Eel", "Fox", "Gnu", "Hen"
# Written in the file beside the settings. A stick may bring the last one too.
BY_HAND = "Owl", "Pig", "Ram", "Hen"
buttons = st.sampled_from(["yes", "yes", "yes", "no"])


def some(answers):
    return st.lists(st.sampled_from(answers), min_size=1, max_size=4, unique=True)


class Owner(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.box = box = Box(Path(self.folder.name))
        self.laptop = Path(self.folder.name, "laptop")
        self.laptop.mkdir()
        self.file = box.config.with_name("ours.csv")
        self.file.write_text(sheet("Owl"))
        box.config.write_text("cards.files = ['ours.csv']")
        box.power_on()
        # The last card that each number has stood for.
        self.holders = {}

    def teardown(self):
        self.box.table.close()
        self.folder.cleanup()

    @rule(answers=some(ANSWERS), name=st.sampled_from(["a.csv", "cards/B.csv"]), button=buttons)
    def brings_a_sheet(self, answers, name, button):
        self._plug_in({name: sheet(*answers)}, button, answers)

    @rule(answers=some(ANSWERS), button=buttons)
    def brings_pictures(self, answers, button):
        self._plug_in({f"picture-cards/{a}.png": picture(a) for a in answers}, button, answers)

    @rule(answers=some(ANSWERS), button=buttons)
    def names_a_sheet_in_the_settings(self, answers, button):
        files = {"settings.toml": "cards.files = ['c.csv']", "c.csv": sheet(*answers)}
        self._plug_in(files, button, answers)

    @rule(answers=some(ANSWERS), first=st.integers(1001, 1006), button=buttons)
    def brings_numbered_cards(self, answers, first, button):
        paper = dict(enumerate(answers, first))
        rows = [f"{number},{answer},big {answer.upper()}" for number, answer in paper.items()]
        said = self._plug_in({"d.csv": "\n".join(["number,answer,layout", *rows])}, button, answers)
        self._compare(paper, said, button)

    @rule(answers=some(ANSWERS), button=buttons)
    def prints_and_brings(self, answers, button):
        (self.laptop / "e.csv").write_text(sheet(*answers))
        record_numbers(chosen := CardSettings(files=(self.laptop / "e.csv",)))
        paper = {card.number: card.answer for card in load_cards(chosen) if card.own}
        self._compare(paper, self._plug_in(files_under(self.laptop), button, answers), button)

    @rule(line=st.sampled_from(["all", "1001", "1002-1004", *ANSWERS[:3]]), button=buttons)
    def lists_cards_to_remove(self, line, button):
        self._plug_in({"remove.txt": line}, button)

    @rule(button=buttons)
    def empties_the_setting(self, button):
        self._plug_in({"settings.toml": "cards.files = []"}, button)

    @precondition(lambda self: self.box.changes.can_take_back())
    @rule()
    def takes_back(self):
        before = self.box.own_answers
        press(self.box.table, "menu", "undo")
        said = heard(self.box.table)
        self.box.table.press("yes")
        assert "I have taken back" in self.box.let_systemd_act()
        self._check_losses(before, said)

    @precondition(lambda self: "ours.csv" in self.box.config.read_text())
    @rule(answers=some(BY_HAND))
    def edits_the_file_beside_the_settings(self, answers):
        before, deleted = self.box.own_answers, set(BY_HAND) - set(answers)
        self.file.write_text(sheet(*answers))
        self.box.power_on()
        assert {answer for _, answer in before.items() - self.box.own_answers.items()} <= deleted
        assert set(answers) <= set(self.box.own_answers.values())

    @invariant()
    def the_table_starts_with_its_own_settings(self):
        assert not self.box.config.with_name("settings-problem.txt").exists()
        assert all(card.layout or card.picture.exists() for card in self.box.own_cards)

    def _plug_in(self, files, button, answers=()):
        before = self.box.own_answers
        self.holders |= before
        said = self.box.plug_in(files, says(button))
        after = self.box.own_answers
        if button == "no":
            assert after == before
        else:
            assert set(answers) <= set(after.values())
            self._check_losses(before, said)
        for number, answer in after.items() - before.items():
            if answer not in before.values():
                its_own = [old for old, holder in self.holders.items() if holder == answer]
                assert number in its_own or not its_own or answer == "Hen", "it was renumbered"
        return said

    def _check_losses(self, before, said):
        announced = re.search(r"I would remove: (\d+)", said)
        lost = before.items() - self.box.own_answers.items()
        assert len(lost) == (int(announced[1]) if announced else 0)

    def _compare(self, paper, said, button):
        if button == "yes":
            announced = re.search(r"to print again: (\d+)", said)
            differing = paper.items() - self.box.own_answers.items()
            assert len(differing) == (int(announced[1]) if announced else 0)


TestOwner = Owner.TestCase
TestOwner.settings = settings(
    max_examples=12, stateful_step_count=14, deadline=None, derandomize=True, database=None
)
