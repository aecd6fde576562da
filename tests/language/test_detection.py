import pytest

import gistkey
from gistkey.language.cleaning import clean
from gistkey.language.detection import UNSPACED_SCRIPT, detect_languages


def detect(*texts):
    return detect_languages(clean(texts))


def test_each_language_is_told_at_any_length_and_in_capitals(prose):
    for code, text in prose.items():
        assert detect(text, text.split(". ")[0], f"{text} " * 300, text.upper()) == [code] * 4


@pytest.mark.parametrize(
    "title",
    [
        *("", "42", "Photosynthesis", "De novo assembly", "El Niño and La Niña", "Los Angeles"),
        *("DES", "Die casting", "E. coli O157:H7", "α-synuclein", "Naïve Bayes", "In vitro assay"),
        *("Borrelia burgdorferi sensu lato", "The kanji 東京 means eastern capital"),
    ],
)
def test_short_and_technical_titles_stay_english(title):
    assert detect(title) == ["en"]


@pytest.mark.parametrize(
    "text",
    [
        "Il cambiamento climatico minaccia la produzione del vino nelle regioni del sud.",
        "Klimaatverandering bedreigt de landbouw in het noorden van Nederland.",
        "Zmiany klimatu wpływają na rolnictwo w Polsce.",
        "İklim değişikliği tarım için büyük bir tehdit oluşturuyor.",
        "El canvi climàtic afecta els boscos i la gestió de l'aigua a Catalunya.",
        "Perubahan iklim mengancam produksi padi di Indonesia.",
        "Biến đổi khí hậu ảnh hưởng đến nông nghiệp Việt Nam.",
        "Изменение климата влияет на модели BERT и сельское хозяйство.",
        "जलवायु परिवर्तन भारत की कृषि को प्रभावित करता है।",
        "يؤثر تغير المناخ على الزراعة في مصر.",
        "기후 변화는 농업에 영향을 미친다",
        # Welsh, which no list holds.
        "Mae newid hinsawdd yn effeithio ar ffermio yng Nghymru ac mae angen i ffermwyr addasu eu "
        "dulliau er mwyn diogelu'r pridd a'r afonydd yn y dyfodol.",
    ],
)
def test_other_languages_are_neutral(text):
    assert detect(text) == ["und"]


@pytest.mark.parametrize(
    "text", ["我们使用BERT模型进行文本分类。", "気候変動は農業に影響する。", "การเปลี่ยนแปลงภูมิอากาศ"]
)
def test_text_without_spaces_is_refused(text):
    assert detect(text, text * 200) == [UNSPACED_SCRIPT] * 2
    with pytest.raises(gistkey.GistkeyError, match="not supported"):
        gistkey.extract(text)


def test_a_paper_is_not_judged_by_its_english_abstract(prose):
    assert detect(f"{prose['en']} " * 5 + f"{prose['es']} " * 60) == ["es"]


def test_each_row_of_a_mixed_file_equals_its_result_alone(prose):
    extractor, texts = gistkey.Extractor(), [*prose.values()] * 2
    together = extractor.extract_texts(texts)
    assert [phrases.language for phrases in together] == [*prose] * 2
    assert all(together)
    assert together == [extractor.extract(text) for text in texts]
