"""English lemmas, from WordNet and word counts: plurals and British spellings."""

import re
from collections.abc import Mapping
from pathlib import Path

_PLURALS = (("ies", "y"), ("s", ""), ("men", "man"))
_AFTER_SIBILANT = re.compile(r"(s|x|z|ch|sh|o)es$")
_SPELLINGS = (
    (r"our(?=$|al|ed|ing|ite|able|hood|ful|less|ist|ly)", "or"),
    (r"tre$", "ter"),
    (r"bre$", "ber"),
    (r"[ao]e(?=\w\w)", "e"),
    (r"ogue$", "og"),
    (r"ence$", "ense"),
    (r"mme$", "m"),
    (r"sulph", "sulf"),
    (r"inium$", "inum"),
    (r"geing$", "ging"),
    (r"gement$", "gment"),
    (r"^grey", "gray"),
    (r"^artef", "artif"),
    (r"ould$", "old"),
)
_SAFE_SPELLINGS = (
    (r"(?<=\w\w\w)([iy])s(?=e$|ed$|ing$|er$|ation$|ational$|able$)", r"\1z"),
    (r"(?<=\w\w[ae])ll(?=ing$|ed$|er$)", "l"),
    (r"(?<=behavi|neighb)our|(?<=colo)ur", lambda found: found[0].replace("u", "")),
)


def english_lemmas(counts: Mapping[str, int], common: set[str], wordnet: Path) -> dict[str, str]:
    """Map each counted word to its singular, in American spelling."""
    senses: dict[str, dict[str, set[str]]] = {}
    for part in ("noun", "verb", "adj", "adv"):
        lines = (wordnet / f"index.{part}").read_text().splitlines()
        rows = [line.split() for line in lines if not line.startswith(" ")]
        senses[part] = {row[0]: set(row[-int(row[2]) :]) for row in rows}
    irregular = dict(line.split()[:2] for line in (wordnet / "noun.exc").read_text().splitlines())

    def in_wordnet(word: str, *parts: str) -> bool:
        return any(word in senses[part] for part in parts or senses)

    def singular(word: str) -> str:
        options = [word[: -len(end)] + base for end, base in _PLURALS if word.endswith(end)]
        options += [word[:-2]] * bool(_AFTER_SIBILANT.search(word))
        if word.endswith(("ss", "'s")) or len(word) < 4:
            options = []
        options += [irregular[word]] if word in irregular else []
        named = [option for option in options if in_wordnet(option, "noun", "verb")]
        if word.endswith(("us", "is", "ics")) and (in_wordnet(word) or not named):
            return word
        unlisted = [option for option in options if option in counts and not in_wordnet(option)]
        if not named and in_wordnet(word):
            return word
        best = max(named or unlisted, key=lambda option: counts.get(option, 0), default="")
        if not best:
            return options[0] if options and word in common and word.endswith("s") else word
        # "diabetes" and "data" are no plurals to those who write them.
        rare = counts.get(best, 0) * 30 < counts[word]
        return word if rare and (in_wordnet(word) or word not in common) else best

    def american(word: str) -> str:
        for pattern, replacement in _SPELLINGS:
            other = re.sub(pattern, replacement, word)
            if any(table.get(word, set()) & table.get(other, set()) for table in senses.values()):
                word = other
        for pattern, replacement in _SAFE_SPELLINGS:
            other = re.sub(pattern, replacement, word)
            word = other if other in counts else word
        return word

    return {word: american(singular(word)) for word in counts if word.isalpha()}
