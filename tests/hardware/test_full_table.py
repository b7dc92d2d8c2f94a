import json

import pytest

from hardware.makers.files import SETTINGS
from pi_controller.cli.main import main
from pi_controller.doctor.examination import examine
from pi_controller.doctor.findings import Verdict
from pi_controller.doctor.mock_pi import MockPi
from pi_controller.settings import load_settings
from tests.hardware.circuit import ALL_SHEETS, Circuit
from tests.hardware.stages import STAGES, sheets_up_to

# There is no model of a speaker or a camera.
NOT_MOCKED = {"sound", "camera"}


def each(stages):
    return pytest.mark.parametrize("stage", stages, ids=lambda stage: f"stage {stage.number}")


def faults(stage, sheets):
    pi = MockPi(Circuit(sheets).wiring())
    findings = examine(load_settings(stage.settings), pi, tell=lambda _: None)
    return [finding.detail for finding in findings if finding.verdict is Verdict.FAULT]


def test_the_guide_uses_every_sheet_and_settings_file_once():
    assert [stage.number for stage in STAGES] == [1, 2, 3, 4, 5, 6, 7]
    assert sheets_up_to(7) == ALL_SHEETS
    other_builds = {SETTINGS / "usb.toml", SETTINGS / "morning.toml"}
    assert sorted(s.settings for s in STAGES) == sorted(set(SETTINGS.iterdir()) - other_builds)


@each(STAGES)
def test_the_command_that_ends_a_stage_says_what_the_guide_promises(stage, capsys):
    assert main(["doctor", "--mock", "--json", f"--config={stage.settings}", *stage.options]) == 0
    findings = json.loads(capsys.readouterr().out)["findings"]
    verdicts = {finding["check"]: finding["verdict"] for finding in findings}
    assert stage.checks
    for check in stage.checks:
        assert verdicts[check] == ("skipped" if check in NOT_MOCKED else "ok")
    warnings = [check for check, verdict in verdicts.items() if verdict == "warning"]
    assert warnings == (["build"] if stage.number < 3 else [])


@each(STAGES)
def test_a_table_wired_from_the_sheets_so_far_passes(stage):
    assert faults(stage, sheets_up_to(stage.number)) == []


@each(STAGES[1:6])
def test_a_stage_fails_until_its_own_sheets_are_wired(stage):
    assert faults(stage, sheets_up_to(stage.number - 1)) != []
