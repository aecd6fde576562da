"""The peers, with their default settings. Each makes a function from a text to its best phrases.

`python -m benchmarks.rivals NAME FILE` runs one on one text, to time its start.
"""

import os
import sys
from pathlib import Path

os.environ["RAYON_NUM_THREADS"] = "1"
TOP = 10


def rake_nltk():
    import yake_rust
    from nltk.tokenize import PunktSentenceTokenizer
    from rake_nltk import Rake

    # NLTK's own stop words and sentence model would need a download.
    stop_words = yake_rust.Yake(language="en").stopwords
    rake = Rake(stopwords=stop_words, sentence_tokenizer=PunktSentenceTokenizer().tokenize)

    def extract(text):
        rake.extract_keywords_from_text(text)
        return rake.get_ranked_phrases()[:TOP]

    return extract


def yake():
    from yake import KeywordExtractor

    extractor = KeywordExtractor(top=TOP)

    def extract(text):
        # It takes a blank line for a space, and would run the title into the first sentence.
        return [phrase for phrase, _ in extractor.extract_keywords(text.replace("\n\n", ". "))]

    return extract


def yake_rust():
    from yake_rust import Yake

    extractor = Yake(language="en")
    return lambda text: [phrase for phrase, _ in extractor.get_n_best(text, n=TOP)]


def rapid_textrank():
    from rapid_textrank import BaseTextRank

    extractor = BaseTextRank(top_n=TOP, language="en")
    return lambda text: [phrase.text for phrase in extractor.extract_keywords(text).phrases]


PEERS = {
    "rake-nltk": rake_nltk,
    "yake": yake,
    "yake-rust": yake_rust,
    "rapid-textrank": rapid_textrank,
}

if __name__ == "__main__":
    print(PEERS[sys.argv[1]]()(Path(sys.argv[2]).read_text("utf-8")))
