import pytest

from gistkey.language.batch import Batch
from gistkey.language.candidates import CandidateRule
from gistkey.language.cleaning import clean
from gistkey.language.profile import load_language

PROSE = {
    "en": "Coastal wetlands store carbon in their soils. We measured sediment cores from twelve "
    "salt marshes and found that sea level rise threatens the oldest deposits.",
    "fr": "Les réseaux de neurones améliorent la traduction automatique. Nous comparons un réseau "
    "de neurones à l'analyse syntaxique classique pour la reconnaissance de la parole.",
    "es": "Las redes neuronales mejoran el reconocimiento de imágenes. Entrenamos una red neuronal "
    "con la base de datos del hospital y medimos la calidad del servicio.",
    "pt": "As alterações climáticas afetam a produção de café no Brasil. Trata-se de um risco para "
    "a segurança alimentar, e cada alteração climática reduz a qualidade da água.",
    "de": "Künstliche Intelligenz erkennt Tumoren in medizinischen Bildern. Wir trainieren ein "
    "neuronales Netz und vergleichen die neuronalen Netze mit erfahrenen Ärzten.",
    "und": "L'intelligenza artificiale sta cambiando la diagnosi medica. Le reti neurali profonde "
    "analizzano immagini complesse e le reti neurali aiutano i medici nella diagnosi medica.",
}


@pytest.fixture(scope="session")
def prose():
    """A short abstract in each language; the neutral one is Italian."""
    return PROSE


@pytest.fixture(scope="session")
def analyse():
    def batch(texts, language="en", pattern="NOUN_PHRASE", **rule):
        texts = [texts] if isinstance(texts, str) else texts
        language = load_language(language) if isinstance(language, str) else language
        return Batch(clean(texts), language, CandidateRule(pattern, **rule))

    return batch


@pytest.fixture(scope="session")
def tokens_of(analyse):
    def spellings(text, language="en"):
        batch = analyse(text, language)
        return [batch.spelling(token, token + 1) for token in range(len(batch.tags))]

    return spellings


@pytest.fixture(scope="session")
def phrases_of(analyse):
    def counts(text, *arguments, **rule):
        """Each candidate, with how often it is mentioned."""
        batch = analyse(text, *arguments, **rule)
        return dict(zip(next(iter(batch)).phrases, batch.candidates.count.tolist(), strict=True))

    return counts
