import random

import pytest

import gistkey

SUBJECTS = [
    ["permafrost", "tundra", "methane", "thermokarst", "peatland", "snow cover"],
    ["battery", "inverter", "wind turbine", "power grid", "heat pump", "electrolyser"],
    ["ceramics", "bronze age", "burial", "radiocarbon", "flint", "hillfort"],
]


@pytest.fixture
def subjects():
    return SUBJECTS


@pytest.fixture
def records():
    """Records on three subjects, a few of them with a keyword of another subject."""
    chance = random.Random(0)
    found = []
    for number in range(150):
        keywords = chance.sample(SUBJECTS[number % 3], 3)
        keywords += chance.choice(SUBJECTS)[: number % 10 == 0]
        title = f"Field report number {number} of the survey"
        found.append(gistkey.Document(title=title, id=str(number), keywords=tuple(keywords)))
    return found


@pytest.fixture
def terms_of():
    """Map lists of keywords, or of texts with keywords. Two shared keywords link them all."""

    def make(*lists, **settings):
        documents = [
            gistkey.Document(
                " ".join(item for item in items if item.endswith(".")),
                keywords=(*(item for item in items if not item.endswith(".")), "zinc", "tin"),
                doi=f"10.1000/{number}",
            )
            for number, items in enumerate([*lists, *[["lead"]] * 5])
        ]
        found = gistkey.keyword_map(documents, terms="keywords", min_documents=1, **settings)
        own = [term for term in found.terms if term.label not in ("zinc", "tin", "lead")]
        make.map = found
        return {term.label: term.occurrences for term in own}

    return make
