import pytest

from gistkey.language.neutral import LONGEST_RUN

TURKISH = "Tarım için su ve toprak çok önemli. Bu yıl da yağmur ve kar yok, bu en büyük sorun."


@pytest.mark.parametrize(
    ("text", "term", "function_words"),
    [
        (
            "Zmiany klimatu wpływają na rolnictwo w Polsce. Susza powoduje poważne straty plonów "
            "pszenicy ozimej, a zmiany klimatu zwiększają częstość suszy.",
            "Zmiany klimatu",
            "na w a",
        ),
        (
            "जलवायु परिवर्तन भारत की कृषि को बदलता है। जलवायु परिवर्तन के कारण वर्षा कम है।",
            "जलवायु परिवर्तन",
            "की को है के",
        ),
        (
            # Swahili has no list here.
            "Wakulima wadogo wanahitaji mbegu za mahindi na elimu ya kilimo kwa sababu mvua "
            "imepungua. Serikali inawasaidia wakulima wadogo.",
            "Wakulima wadogo",
            "za na ya kwa",
        ),
    ],
)
def test_phrases_are_short_and_free_of_function_words(phrases_of, text, term, function_words):
    found = phrases_of(text, "und")
    assert found[term] == 2
    assert max(len(phrase.split()) for phrase in found) <= LONGEST_RUN
    assert not set(" ".join(found).split()) & set(function_words.split())


def test_a_function_word_of_one_language_may_be_a_noun_in_another(phrases_of):
    # "su" is Italian for "on", and Turkish for "water".
    assert "su" in phrases_of(TURKISH, "und")
    assert "su" not in phrases_of("Il libro è su un tavolo di legno.", "und")
