"""From documents to a map, through the extractor."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from typing import Any

from gistkey.extraction.batching import batches
from gistkey.extraction.catalogue import DEFAULT_METHOD
from gistkey.extraction.extractor import Extractor
from gistkey.language.cleaning import clean
from gistkey.language.detection import UNSPACED_SCRIPT, detect_languages
from gistkey.language.profile import NEUTRAL
from gistkey.maps.build import build_map
from gistkey.maps.collection import Collection
from gistkey.maps.model import TermMap
from gistkey.maps.options import MapOptions
from gistkey.parallel import Jobs
from gistkey.records import Document, Keyphrases

Result = tuple[Document, Keyphrases]
_OPENING = 300


class Mapper:
    """The settings of a map, checked. The keywords are those of Extractor."""

    def __init__(self, options: MapOptions, thesaurus: Any = None, **settings: Any) -> None:
        self.options = options
        self.extractor = Extractor(**{"method": DEFAULT_METHOD, "top": 12, **settings})
        self._thesaurus: Mapping[str, str] = thesaurus or {}

    def extract(
        self, documents: Iterable[Document], jobs: Jobs = 1, executor: Executor | None = None
    ) -> Iterator[Result]:
        return self.extractor.extract_many(documents, jobs, executor, errors="keep")

    def run(
        self,
        documents: Iterable[Document],
        jobs: Jobs = 1,
        executor: Executor | None = None,
        watch: Callable[[Iterator[Result]], Iterable[Result]] = iter,
    ) -> TermMap:
        """`watch` sees the results go by, as a progress bar does."""
        if self.options.terms == "keywords":
            return self.build(watch(self._languages_only(documents)))
        return self.build(watch(self.extract(documents, jobs, executor)))

    def build(self, results: Iterable[Result]) -> TermMap:
        collection = Collection(self.options.terms)
        for document, phrases in results:
            collection.add(document, phrases)
        return build_map(collection, self.options, self._thesaurus, self.extractor.settings)

    def _languages_only(self, documents: Iterable[Document]) -> Iterator[Result]:
        """Keywords need no extraction, only a language in which to find their lemmas."""
        forced = self.extractor.settings["language"]
        for batch in batches(documents):
            texts = [" ".join([d.title, d.text[:_OPENING], *d.keywords]) for d in batch]
            for document, code in zip(batch, detect_languages(clean(texts)), strict=True):
                phrases = Keyphrases()
                phrases.language = forced or (NEUTRAL if code == UNSPACED_SCRIPT else code)
                yield document, phrases
