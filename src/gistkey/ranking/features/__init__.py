"""Every feature by name. A model names those that it reads, and only their sources run.

Model files depend on what each name means: to change a feature, add one with a new name.
"""

from functools import lru_cache

import numpy as np

from gistkey.arrays import Floats, Ints
from gistkey.ranking.features.debut import SOURCE as DEBUT
from gistkey.ranking.features.form import SOURCE as FORM
from gistkey.ranking.features.history import GENERAL, OWN
from gistkey.ranking.features.meaning import TOPICS, VECTORS, WORD_GRAPH
from gistkey.ranking.features.places import SOURCE as PLACES
from gistkey.ranking.features.source import Context, Source
from gistkey.ranking.network import padded

SOURCES = (PLACES, DEBUT, FORM, GENERAL, OWN, VECTORS, WORD_GRAPH, TOPICS)
FEATURES = {name: about for source in SOURCES for name, about in source.features.items()}
"""For each name, its group and what it measures."""


@lru_cache(maxsize=32)
def _plan(names: tuple[str, ...]) -> tuple[list[Source], Ints]:
    sources = [source for source in SOURCES if not source.features.keys().isdisjoint(names)]
    computed = [name for source in sources for name in source.features]
    return sources, np.array([computed.index(name) for name in names], np.int32)


def compute_features(context: Context, names: tuple[str, ...]) -> tuple[Floats, Ints]:
    """Return a (features, padded rows) matrix for `context.rows`, and where each name is in it."""
    sources, places = _plan(names)
    count = len(context.rows.candidate)
    columns = np.empty((sum(len(source.features) for source in sources), padded(count)), np.float32)
    columns[:, count:] = 0
    first = 0
    for source in sources:
        source.fill(context, columns[first : first + len(source.features)])
        first += len(source.features)
    return columns, places
