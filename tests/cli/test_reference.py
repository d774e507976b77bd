from pathlib import Path

import pytest
from typer.main import get_command

from hitherto.cli.app import app

PAGE = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
PREAMBLE, *SECTIONS = PAGE.split("\n### ")
DOCUMENTED = {section.partition("\n")[0]: section for section in SECTIONS}
COMMANDS = get_command(app).commands


def test_the_reference_has_a_section_for_each_command_and_no_other():
    assert DOCUMENTED.keys() == COMMANDS.keys()


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_is_documented(name):
    flags = [flag for parameter in COMMANDS[name].params for flag in parameter.opts if flag.startswith("--")]
    text = PREAMBLE + DOCUMENTED.get(name, "")

    assert [flag for flag in flags if f"`{flag}`" not in text and f"`{flag} " not in text] == []
