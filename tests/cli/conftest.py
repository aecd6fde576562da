import shutil

import pytest
from click.testing import CliRunner

from gistkey.cli import main


@pytest.fixture
def cli(tmp_path, monkeypatch, pytestconfig):
    """Run a command in a folder that holds the examples, and check its exit status."""
    for name in ("abstract.txt", "export.csv"):
        shutil.copy(pytestconfig.rootpath / "examples" / name, tmp_path)
    monkeypatch.chdir(tmp_path)

    def run(command, *more, status=0, input=None):
        result = CliRunner().invoke(main, [*command.split(), *more], input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
