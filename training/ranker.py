"""Build the shipped ranker: python -m training.ranker TRAINING_FOLDER"""

import argparse
from collections.abc import Mapping
from pathlib import Path

from gistkey.learning.adaptation import Lesson, adapt
from gistkey.learning.examples import Examples
from gistkey.learning.fitting import Schedule, fit, predict
from gistkey.ranking.features import FEATURES, OWN
from gistkey.ranking.model import SHIPPED, Head, Model
from training.ranker_data import EVERY_FEATURE, PHRASES, STYLES, Material, gather

LAYERS = (32, 8)
AUTHOR_MIX = {
    **{"known": 32, "new": 12, "adapted": 16, "papers": 12, "french": 4},
    **{"bare": 4, "bare papers": 3, "bare french": 4},
}
STYLE_SCHEDULES = {
    "index": Schedule(2000, 3e-3, pull=0.2),
    "news": Schedule(800, 3e-3, pull=2),
    "crowd": Schedule(2000, 3e-3, pull=0.2),
}
_ABSTRACT = {"index": 0.5, "author": 0.5}
_NEWS = {"news": 0.8, "index": 0.1, "author": 0.1}
BLEND_MIX = {
    "abstracts": (50, _ABSTRACT),
    "papers": (10, {"author": 1.0}),
    "stories": (15, _NEWS),
    "bare abstracts": (4, _ABSTRACT),
    "bare papers": (3, {"author": 1.0}),
    "bare stories": (5, _NEWS),
    "french": (3, {"author": 0.8, "index": 0.2}),
    "bare french": (3, {"author": 0.8, "index": 0.2}),
}
"""For each kind of text, its weight, and how much each style's opinion counts there."""


def keep(examples: Examples, features: tuple[str, ...]) -> Examples:
    places = [EVERY_FEATURE.index(name) for name in features]
    return examples._replace(features=examples.features.take(places, axis=1))


def author_head(material: Material, features: tuple[str, ...], steps: int, layers=LAYERS) -> Head:
    mixture = [(keep(material.sets[name], features), weight) for name, weight in AUTHOR_MIX.items()]
    network = fit(layers, mixture, Schedule(steps, 4e-3))
    return Head(features, network, PHRASES, material.sets["known"].coverage, {})


def style_head(material: Material, start: Head, style: str) -> Head:
    lesson = Lesson(keep(material.sets[style], start.features), material.own[style])
    bare = keep(material.sets[f"bare {style}"], start.features)
    start = start._replace(pattern=STYLES[style][1])
    return adapt(start, lesson, STYLE_SCHEDULES[style], besides=[(bare, 0.3)])


def blend_head(
    material: Material,
    heads: Mapping[str, Head],
    features: tuple[str, ...],
    steps: int,
    layers=LAYERS,
) -> Head:
    """Teach one network the styles' weighted mean probability."""
    mixture = []
    for kind, (weight, opinions) in BLEND_MIX.items():
        views = material.views[kind]
        labels = sum(
            share
            * predict(heads[style].network, keep(views[style], heads[style].features).features)
            for style, share in opinions.items()
        )
        mixture.append((keep(views["author"], features)._replace(labels=labels), weight))
    coverage = sum(share * heads[style].coverage for style, share in _ABSTRACT.items())
    return Head(features, fit(layers, mixture, Schedule(steps, 4e-3)), PHRASES, coverage, {})


def build(material: Material, without: tuple[str, ...] = (), steps: int = 40_000) -> Model:
    """Train every head, on all features but those of the groups in `without`."""
    features = tuple(name for name, (group, _) in FEATURES.items() if group not in without)
    heads = {"author": author_head(material, features, steps)}
    heads |= {style: style_head(material, heads["author"], style) for style in STYLES}
    shared = tuple(name for name in features if name not in OWN.features)
    return Model(
        {"blend": blend_head(material, heads, shared, steps // 2), **heads}, material.general
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the training corpora")
    parser.add_argument("-o", "--output", type=Path, default=SHIPPED)
    options = parser.parse_args()
    options.output.write_bytes(build(gather(options.folder)).content)


if __name__ == "__main__":
    main()
