"""Authors' keywords: from a field, or from the line that prints them in a text."""

import re
from collections.abc import Iterable
from itertools import pairwise

_LABEL = (
    r"(?:(?:Additional|Authors?['’]?s?['’]?) )?Key[ -]?(?:words?|phrases)(?: and phrases)?"
    r"|Index terms|Mots[ -]cl[ée]f?s?|Palabras[ -]claves?|Palavras[ -]chaves?"
    r"|Schl(?:üssel|ag)w(?:örter|orte)|K E Y W O R D S"
)
_EMPHASIS = r"[*_]{0,2}"
_MARK = rf"{_EMPHASIS}[^\S\n]?(?:[:：—–]|-+ |-{{2,}}){_EMPHASIS}"
_OWN_LINE = re.compile(
    rf"^[^\S\n]*+(?:#+ )?{_EMPHASIS}(?P<label>{_LABEL})"
    rf"(?:(?P<mark>{_MARK})|\.?{_EMPHASIS}(?=\s))\s*+",
    re.IGNORECASE | re.MULTILINE,
)
# Where an abstract has lost its line breaks, the list follows the last sentence.
_AFTER_SENTENCE = re.compile(rf"(?P<label>{_LABEL})(?P<mark>{_MARK})\s*+", re.IGNORECASE)
_CLUES = (b"key", b"index terms", b"mots", b"pala", b"schl", b"k e y")
_SEPARATORS = (*";|·•∙⋅\n", " – ", " — ", ",", " - ", " / ", "\t", ". ", "  ")
_NEXT_PART = re.compile(
    r"\s*(?:(?:\d|I)\.?\s+[A-Z]|#|[A-Z][\w ]{2,40}:|©|(?i:introduction|abstract|jel|msc|pacs)\b)"
)
_SENTENCE_END = re.compile(r"(?<=[\w)]{2})\.(?=\s|$)")
_MAX_LIST = 700


def split_keywords(value: object) -> tuple[str, ...]:
    """The keywords in a list, or in a string with any usual separator."""
    if isinstance(value, str):
        value = value.strip()
        if value.startswith(("['", '["')) and value.endswith("]"):
            # A list that pandas or JSON wrote into one cell.
            return _tidy(re.split(r"""['"],?\s+['"]|","|','""", value[2:-2]))
        if value == "[]":
            return ()
        separator = next((mark for mark in _SEPARATORS if mark in value), ";")
        if separator != "\n":
            value = value.replace("\n", " ")
        if separator == ",":
            return _tidy(re.split(r"(?<!\d),|,(?!\d)", value))  # Keeps "1,3-butadiene".
        return _tidy(value.split(separator))
    if isinstance(value, list | tuple):
        try:
            return _tidy(value)
        except TypeError:
            return _tidy(filter(None, map(_name, value)))
    return ()


def _name(item: object) -> str | None:
    if isinstance(item, dict):
        item = item.get("text") or item.get("name") or item.get("display_name")
    return None if item is None else str(item)


def _tidy(keywords: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, keywords)))


def is_label(text: str) -> bool:
    """Whether the text is only the label of a list of keywords."""
    return len(text) < 50 and _OWN_LINE.fullmatch(f"{text}\n") is not None


def take_keywords(text: str) -> tuple[str, tuple[str, ...]]:
    """Blank out each printed list of keywords. Return the text and the first list.

    Spaces take the list's place, so that spans still index the text as the user has it.
    """
    found: tuple[str, ...] = ()
    pieces: list[str] = []
    done = 0
    for start in _label_starts(text):
        label = _label_at(text, start) if start >= done else None
        if label is None or label.start() < done:
            continue
        end = _list_end(text, label.end())
        printed = text[label.end() : end]
        keywords = _printed_keywords(printed, marked=bool(label["mark"]))
        if keywords and (label["mark"] or _is_set_off(label, printed)):
            found = found or keywords
            pieces += text[done : label.start()], re.sub(r".", " ", text[label.start() : end])
            done = end
    if not found:
        return text, ()
    return ("".join(pieces) + text[done:]).rstrip(), found


def _label_starts(text: str) -> list[int]:
    # str.find is many times faster than a regular expression that ignores case.
    folded = text.encode("latin-1", "replace").lower()
    starts = []
    for clue in _CLUES:
        start = folded.find(clue)
        while start >= 0:
            starts.append(start)
            start = folded.find(clue, start + 1)
    return sorted(starts) if starts else starts


def _label_at(text: str, start: int) -> re.Match[str] | None:
    near = max(0, start - 40)
    line_start = text.rfind("\n", near, start) + 1
    if line_start or not near:
        label = _OWN_LINE.match(text, line_start)
        if label and label.end() > start:
            # In lower case, it may be a word that a line break happened to put first.
            in_sentence = text[max(0, line_start - 2) : line_start].rstrip().isalpha()
            if label["label"][0].isupper() or (label["mark"] and not in_sentence):
                return label
    if text[start].isupper() and text[near:start].rstrip().endswith((".", ")", ">", "?")):
        return _AFTER_SENTENCE.match(text, start)
    return None


def _is_set_off(label: re.Match[str], printed: str) -> bool:
    """Without a colon, whether something else shows that the label does not begin a sentence."""
    name = label["label"]
    stands_out = name.isupper() or label[0].endswith(("\n", "* ")) or printed[:1].isupper()
    return not name.lower().endswith("word") and (stands_out or bool(re.search("[;·•]", printed)))


def _list_end(text: str, start: int) -> int:
    """Where the list ends: at a full stop, a blank line or a line that it did not wrap into."""
    lines = text[start : start + _MAX_LIST].split("\n")
    end = start + len(lines[0])
    # Under a label on a line of its own, keywords often stand one a line.
    stacked = text[start - 1] == "\n" and len(lines[0]) < 50 and not re.search("[;,·]", lines[0])
    for above, line in pairwise(lines):
        above = above.rstrip()
        if not line.strip() or above.endswith(".") or _NEXT_PART.match(line):
            break
        if stacked:
            goes_on = len(line.split()) <= 6 and not line.rstrip().endswith(".")
        else:
            goes_on = above.endswith((",", ";", "·", "•", "-", "–", "—")) or (
                len(above) >= 35 and (line.lstrip()[0].islower() or _is_list(line))
            )
        if not goes_on:
            break
        end += 1 + len(line)
    stop = _SENTENCE_END.search(text, start, end)
    return stop.end() if stop and re.search("[;,·]", text[start : stop.start()]) else end


def _is_list(line: str) -> bool:
    return all(len(part.split()) <= 4 for part in re.split("[;,·]", line))


def _printed_keywords(printed: str, marked: bool) -> tuple[str, ...]:
    """The keywords, or nothing if what follows the label is prose."""
    printed = re.sub(r"(?<=\w)-\n(?=[a-z])", "", printed.strip().removesuffix("."))
    if re.search("[;,·•]|\\s[—–]\\s", printed):
        printed = " ".join(printed.split())
    keywords = _tidy(
        keyword.strip("*_- ").removeprefix("and ") for keyword in split_keywords(printed)
    )
    lengths = [len(keyword.split()) for keyword in keywords]
    if marked:
        # One long item is a list whose separators were lost.
        is_list = sum(lengths) <= max(6 * len(lengths), 24)
    else:
        is_list = len(lengths) > 1 and sum(lengths) <= 3.5 * len(lengths) and lengths[0] <= 5
    return keywords if is_list else ()
