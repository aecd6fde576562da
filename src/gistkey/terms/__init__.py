"""The user's own words: stop phrases, a thesaurus and a controlled vocabulary.

The readers exported here load no Numba. `own_words.OwnWords` applies what they return.
"""

from gistkey.terms.sources import WordSource, read_stop_phrases
from gistkey.terms.thesaurus import ThesaurusSource, read_thesaurus
from gistkey.terms.vocabulary import VocabularySource, read_vocabulary

__all__ = [
    "ThesaurusSource",
    "VocabularySource",
    "WordSource",
    "read_stop_phrases",
    "read_thesaurus",
    "read_vocabulary",
]
