import json
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def worked():
    """Worked examples of the papers' methods. Values under "printed" are the papers' own."""
    return json.loads(Path(__file__).with_name("worked_examples.json").read_text("utf-8"))
