import sys

import pytest

from pi_controller.core.errors import BadInput
from pi_controller.core.files import read_text


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "class.csv").write_bytes(data)
        return read_text(tmp_path / "class.csv", 2**20)

    return read


def sheet(answer):
    return f"answer;layout\n{answer};A over B\n"


@pytest.mark.parametrize(
    ("answer", "encoding"),
    [
        ("Буря в стакане воды", "cp1251"),
        ("Їжак без голок", "cp1251"),
        ("Mezi čtyřma očima", "cp1250"),
        ("Głowa w chmurach, ręce w górę", "cp1250"),
        ("Don’t touch the crème brûlée", "mac-roman"),  # noqa: RUF001
        ("Über den Wolken, schöne Grüße", "mac-roman"),
        ("Καλημέρα κόσμε", "cp1253"),
    ],
)
def test_an_older_encoding_is_read_rightly(read, answer, encoding):
    assert read(sheet(answer).encode(encoding)) == sheet(answer)


@pytest.mark.parametrize(
    "answer",
    ["It’s", "año", "può", "tête-à-tête", "£££", "¼ ½", "„Fuß“", "“CAFÉ”", "Ærø", "Þú", "90° ÷ 2"],  # noqa: RUF001
)
def test_windows_1252_is_never_taken_for_another(read, answer):
    assert read(sheet(answer).encode("cp1252")) == sheet(answer)


def test_a_guess_is_named_with_a_line_to_check_and_how_to_save_the_file(read, caplog):
    read(sheet("Café").encode("cp1252"))
    assert "taken to be in cp1252. Line 2 then reads 'Café;A over B'" in caplog.text
    assert "CSV UTF-8" in caplog.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_is_read_with_no_warning(read, caplog, encoding):
    assert read(sheet("Café Кот").encode(encoding)) == sheet("Café Кот")
    assert not caplog.text


def test_utf8_needs_no_detector(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    assert read("Café\r\nКот\r".encode()) == "Café\nКот\n"  # noqa: RUF001


@pytest.mark.parametrize("data", [b"PK\3\4\0\0\xff", b"\0\0\1\2" * 50, b"{\\rtf1 answer}"])
def test_what_is_not_text_is_refused(read, data):
    with pytest.raises(BadInput, match="is not a text file"):
        read(data)


@pytest.mark.parametrize(
    ("answers", "encoding"),
    [
        (["Přes čáru", "Běh na dlouhou trať", "Děravá paměť"], "cp1250"),
        (["Kuća na selu", "Čaša vode", "Tko rano rani dvije sreće grabi"], "cp1250"),
        (["Damlaya damlaya göl olur", "Ağaç yaşken eğilir", "Bir taşla iki kuş"], "cp1254"),
        (["Tromsø", "Après-ski"], "cp1252"),
        (["Crème de la crème", "Piñata party", "Smørrebrød", "São Paulo"], "cp1252"),
    ],
)
def test_a_few_rows_show_their_language(read, answers, encoding):
    text = "".join(map(sheet, answers))
    assert read(text.encode(encoding)) == text
