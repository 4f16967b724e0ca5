import unicodedata

import pytest

from mootbox.kit import File, Folder, InputError, decode_text, read_table


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize(
    "text",
    [
        "The “CAFÉ” lease, § 7\r\n",
        "“£500” is due…” —— ¶¶ 3–5\xa0\xa0\xa0\xa0§§ 1–2",
        "Größe, SOCIÉTÉ GÉNÉRALE, à São Paulo, ação créée",
        "word " * 50_000 + "the party’s",
    ],
    ids=len,
)
def test_encodings(encoding, text):
    assert decode_text(text.encode(encoding), "a") == text


@pytest.mark.parametrize("text", ["", "§ 7.1", "\x1b[31mred\x07", "%PDF- files", "Договор", "🎉"])
def test_utf8_is_always_itself(text):
    assert decode_text(text.encode(), "a") == text


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "cp866", "iso8859-5"])
@pytest.mark.parametrize("text", ["Договор аренды", "A lease. " * 500 + "\nООО Ромашка."], ids=len)
def test_another_alphabets_code_page_is_refused_unless_it_is_declared(encoding, text):
    with pytest.raises(InputError, match="Save it as UTF-8"):
        decode_text(text.encode(encoding), "a")
    assert decode_text(text.encode(encoding), "a", declared=encoding) == text
    assert decode_text(text.encode(), "a", declared=encoding) == text


def test_mixed_encodings_and_binary_data_are_not_guessed_at():
    with pytest.raises(InputError, match="line 2: this is not text in UTF-8"):
        decode_text("é\n".encode("cp1252") + "Café".encode(), "a")
    with pytest.raises(InputError, match="is not text"):
        decode_text(b"\x89PNG\r\n\x1a\n\0\0\x81", "a")


def table(text, name="t.csv"):
    return read_table(File(name, text.encode()), ["file", "is_ma"], {"name": "file"})


@pytest.mark.parametrize(
    "text",
    [
        'file,is_ma\n"a, b",yes',
        "sep=;\r\nFile;Is MA\r\na, b;TRUE\r\n;\r\n",
        '"The\nlist";\n\n"file";"is_ma"\n"a, b";"1"',
        "name\tIS-MA\t\n a, b \tY\t\nname\tIS-MA",
        'name, file, is_ma\rother, "a, b", true',
    ],
)
def test_tables(text):
    assert [(row["file"], row.flag("is_ma")) for row in table(text)] == [("a, b", True)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("file,is_ma\na, b,yes", "line 2: there are more cells than columns"),
        ('is_ma,file\nyes,"a\nno,b\n', "line 2: a quote is not closed"),
        ('is_ma,file\nyes,"a\nno,"b"\n', "line 2: a quote is not closed"),
        ("file,is_ma,File", "appears twice"),
        ("file\na", "no header row"),
        ("PK\x03\x04 cut short", "truncated or damaged"),
    ],
)
def test_ambiguous_tables(text, message):
    with pytest.raises(InputError, match=message):
        table(text)


def test_a_folder_leaves_out_clutter_and_spells_accents_one_way(tmp_path):
    decomposed = unicodedata.normalize("NFD", "é")
    for name in (f"sub/{decomposed}.DOCX", "~$a.docx", ".DS_Store", "Thumbs.db", "__MACOSX/a.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(b"x")
    assert {name: file.suffix for name, file in Folder.read(tmp_path).items()} == {
        "sub/é.DOCX": ".docx"
    }
    assert File.read(f"{tmp_path}/sub\\é.DOCX").data == b"x"


@pytest.mark.parametrize("path", ["~$lock.docx", "a\0b", "x" * 5000, "gone/a.txt"])
@pytest.mark.parametrize("kind", [File, Folder])
def test_a_bad_path_is_bad_input(kind, path):
    with pytest.raises(InputError):
        kind.read(path)
