"""Holds the manual to the project: its links, files and commands must all exist."""

import re
from importlib.util import find_spec
from pathlib import Path

import pytest

from pi_controller.cli.main import COMMANDS, main

TOP = Path(__file__).parents[1]
README = TOP / "README.md"
PAGES = sorted([README, *TOP.glob("docs/*.md"), *TOP.glob("hardware/*.md")])
# A page may name a file from the top of the checkout, or from inside the package.
ROOTS = TOP, TOP / "pi_controller"

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(TOP)))


def find(pattern, page):
    return re.findall(pattern, page.read_text("utf-8"), re.MULTILINE)


def anchors(page):
    headings = find(r"^#+ (.*)", page)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and anchor of each link or picture that stays within the project."""
    for path, anchor in find(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', page):
        yield (page.parent / path).resolve() if path else page, anchor


def command_lines(program, page):
    """What follows the program's name, where it opens a code span or a line of code."""
    return find(rf"(?:`|^ {{4,}}|^\$ |\| |bin/){program} ([^`#|\n]*)", page)


def options(text):
    return set(re.findall(r"(?<!\w)--[a-z][a-z-]*", text))


@each_page
def test_every_link_leads_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{target.name}#{anchor}"


def test_every_page_and_picture_is_linked_to():
    linked = {target for page in PAGES for target, _ in links(page) if target != page}
    assert {*PAGES, *TOP.glob("docs/images/*")} - linked - {README} == set()


@each_page
def test_every_file_of_ours_that_is_named_exists(page):
    for path in find(r"(?<![\w./-])[\w.-]+/[\w./-]*[\w/]", page):
        folder = path.split("/")[0]
        homes = [root for root in ROOTS if (root / folder).is_dir()]
        if homes and not folder.startswith(".") and not re.search("NAME|GAME", path):
            assert any((home / path).exists() for home in (*homes, page.parent)), path


@each_page
def test_every_module_to_run_exists(page):
    for module in find(r"python -m ((?:tests|pi_controller|hardware|docs)[\w.]*\w)", page):
        spec = find_spec(module)
        assert spec, module
        assert not spec.submodule_search_locations or find_spec(f"{module}.__main__"), module


@each_page
def test_every_command_exists_and_takes_the_options_shown(page, capsys):
    for line in command_lines("pi-controller", page):
        with pytest.raises(SystemExit) as leaving:
            main([line.split()[0], "--help"])
        assert leaving.value.code == 0, line
        assert options(line) <= options(capsys.readouterr().out), line


@each_page
def test_setup_takes_the_options_shown(page):
    known = options((TOP / "setup.sh").read_text("utf-8"))
    for line in command_lines(r"\./setup\.sh", page):
        assert options(line) <= known, line


def test_every_command_for_people_is_shown():
    lines = [line for page in PAGES for line in command_lines("pi-controller", page)]
    only_for_systemd = {"panel", "stick"}
    assert COMMANDS.keys() - {line.split()[0] for line in lines} <= only_for_systemd


def test_every_page_that_the_code_points_to_exists():
    sources = [*TOP.glob("pi_controller/**/*.py"), *TOP.glob("audio/**/*.toml"), TOP / "setup.sh"]
    named = {name for source in sources for name in find(r"\b(?:docs|hardware)/[\w-]+\.md", source)}
    assert named
    assert [name for name in named if not (TOP / name).exists()] == []
