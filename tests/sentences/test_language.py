import pytest

from kgbuild.sentences.language import languages


@pytest.mark.parametrize(
    ("sentence", "code"),
    [
        ("Norvik makes pumps.", "en"),
        ("Renée opened a café.", "en"),
        ("Orsa makes pipes.", "en"),
        ("Telda made valves.", "en"),
        ("Mira lives in Lima.", "en"),
        ("Giuseppe Verdi composed La traviata.", "en"),
        ("Indonesia Tsunami Toll Soars", "en"),
        ("THE TENANT MUST NOTIFY THE OWNER.", "en"),
        ("Wang Min (王敏) founded Qinghe (青禾公司).", "en"),
        ("The name 北京 means northern capital.", "en"),
        ("Apple发布了iPhone 15 Pro Max。", "zh"),
        ("臺灣黑熊棲息在中央山脈。", "zh"),
        ("Google은 YouTube를 인수했다.", "ko"),
        ("大韓民國은 民主共和國이다.", "ko"),
        ("東京は日本の首都です。", "ja"),
        ("Marie habite à Paris depuis dix ans.", "fr"),
        ("Das ist gut.", "de"),
        ("Jan woont in Amsterdam.", "nl"),
        ("Berlin ist die Hauptstadt von Deutschland.", "de"),
        ("La empresa fabrica bombas y válvulas.", "es"),
        ("Москва является столицей России.", "ru"),
        ("12 (34) — 56", "zxx"),
    ],
)
def test_a_sentence_alone(sentence, code):
    assert languages([sentence]) == [code]


def test_a_short_sentence_follows_its_document():
    french = [
        "Le conseil municipal a voté le budget hier soir.",
        "Paul chante.",
        "Les travaux commencent en mai.",
    ]
    assert languages(french) == ["fr"] * 3
    assert languages(["東京大学", "これは日本の大学です。"]) == ["ja", "ja"]


def test_a_clear_sentence_does_not():
    mixed = [
        "The council met and passed the budget.",
        "Les travaux commencent au mois de mai.",
        "It was late.",
    ]
    assert languages(mixed) == ["en", "fr", "en"]


@pytest.mark.parametrize(
    ("foreign", "code", "short"),
    [
        ("Le conseil a approuvé le projet de la ville hier soir.", "fr", "Le train arrive."),
        ("Der Stadtrat beschloss gestern einstimmig einen neuen Haushalt.", "de", "Er war Arzt."),
        ("El consejo aprobó ayer el presupuesto de la ciudad.", "es", "Ana come pan."),
    ],
)
@pytest.mark.parametrize(
    "english", ["Norvik makes pumps.", "Telda sells valves.", "Orsa acquired Telda.", "Mira lives in Lima."]
)
def test_short_english_beside_another_language_is_english(english, foreign, code, short):
    assert languages([english, foreign]) == ["en", code]
    assert languages([foreign, short, english]) == [code, code, "en"]
