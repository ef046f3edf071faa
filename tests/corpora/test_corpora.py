import csv
import hashlib
import io
import json
import socket
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pandas as pd
import pytest

from entailsum.corpora import Item, aclsum_paper, download, fetch, is_corpus, load
from entailsum.corpora.corpus import untokenize
from entailsum.corpora.outputs import read_outputs


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", newline="")
    return folder


@pytest.mark.slow
def test_aclsum_is_the_default_and_reads_as_prose():
    corpus = load()
    assert (corpus.name, corpus.language, len(corpus)) == ("aclsum", "en", 250)
    assert list(load("aclsum", 5)) == list(corpus[::50])
    assert not any(" , " in item.documents[0] + item.references[0] for item in corpus)
    title, credit, text = aclsum_paper(corpus[0].id)
    assert title and corpus[0].id in credit and len(text) > len(corpus[0].documents[0])


@pytest.mark.slow
def test_clusters_use_each_paper_once():
    clusters = load("aclsum-clusters")
    assert {(len(item.documents), len(item.references)) for item in clusters} == {(10, 10)}
    pairs = [pair for c in clusters for pair in zip(c.documents, c.references, strict=True)]
    assert sorted(pairs) == sorted((item.documents[0], item.references[0]) for item in load())


@pytest.mark.parametrize(
    "tokens, text",
    [
        ("It is n't `` new '' ( Lee et al . , 2007 ) .", 'It isn\'t "new" (Lee et al., 2007).'),
        ("Up 5 % , to $ 3 or .5 ; Ann 's", "Up 5%, to $3 or .5; Ann's"),
        ("“ ¿ Qué ? ” , dijo .", "“¿Qué?”, dijo."),
    ],
)
def test_untokenize(tokens, text):
    assert untokenize(tokens) == text


@pytest.mark.parametrize(
    "name, items, documents, reference_words",
    [
        ("newts", 600, 600, 69),
        ("mediqa_mas", 130, 495, 136),
        ("fewsum", 160, 1280, 51),
        ("opinosis", 51, 51, 17),
        ("squality", 25, 25, 418),
        ("basse-es", 45, 45, 140),
        ("qmsum", 35, 35, 109),
        ("scitldr", 2611, 2611, 21),
    ],
)
@pytest.mark.slow
def test_published_corpora(corpora_folder, name, items, documents, reference_words):
    corpus = load(name)
    assert len({item.id for item in corpus}) == len(corpus) == items
    assert sum(len(item.documents) for item in corpus) == documents
    lengths = [len(text.split()) for item in corpus for text in item.references]
    assert np.mean(lengths) == pytest.approx(reference_words, abs=1)
    assert all(item.query for item in corpus) == (name == "mediqa_mas")
    assert corpus.language == ("es" if name == "basse-es" else "en")


@pytest.mark.slow
def test_splits(corpora_folder):
    sizes = [len(load("fewsum", split=split)) for split in ("train", "validation", "test")]
    assert sizes == [58, 42, 60]
    assert len(load("scitldr", split="dev")) == 619
    assert len(load("mediqa_mas", split="test")) == 80
    assert "{" not in load("qmsum")[0].documents[0]


@pytest.mark.slow
def test_the_splits_of_aclsum_make_up_the_whole():
    parts = [load("aclsum", split=split) for split in ("train", "val", "test")]
    assert [item for part in parts for item in part] == list(load("aclsum"))


@pytest.mark.parametrize(
    "corpus, message",
    [("newts", "it has test"), ("opinosis", "it has none"), ("a.csv", "needs an open corpus")],
)
def test_a_missing_split_is_refused(corpus, message):
    with pytest.raises(ValueError, match=message):
        load(corpus, split="train")


@pytest.mark.slow
def test_the_pinned_checksums_match_the_local_copies(corpora_folder):
    for name, source in download.SOURCES.items():
        for path, checksum in source["files"].items():
            if name != "opinosis" or (fetch(name) / path).exists():  # a copy may be cut down
                assert hashlib.sha256((fetch(name) / path).read_bytes()).hexdigest() == checksum


@pytest.fixture
def served(tmp_path, monkeypatch):
    """An invented newts on a loopback server, and an empty cache."""
    text = ",article,summary1,summary2\n0,The ferry runs.,It runs. It is red.,A ferry.\n"
    site = write(tmp_path / "site", {"NEWTS_test_600.csv": text})
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        source = download.SOURCES["newts"] | {
            "url": f"http://127.0.0.1:{server.server_port}/",
            "files": {"NEWTS_test_600.csv": hashlib.sha256(text.encode()).hexdigest()},
        }
        monkeypatch.setattr(download, "SOURCES", {"newts": source})
        monkeypatch.delenv("ENTAILSUM_CORPORA", raising=False)
        monkeypatch.setenv("ENTAILSUM_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield site / "NEWTS_test_600.csv"
        server.shutdown()


def test_a_download_shows_its_licence_and_is_cached(served, capsys):
    items = [Item("0", ["The ferry runs."], ["It runs.\nIt is red.", "A ferry."])]
    assert list(load("newts")) == items
    shown = capsys.readouterr().err
    assert "CC BY-NC-SA" in shown and "Bahrainian" in shown and "100%" in shown
    (fetch("newts") / served.name).write_text("damaged", encoding="utf-8")
    assert list(load("newts")) == items
    served.unlink()
    assert list(load("newts")) == items


def test_a_wrong_checksum_leaves_nothing(served, tmp_path):
    served.write_text("something else", encoding="utf-8")
    with pytest.raises(OSError, match="checksum is wrong"):
        load("newts")
    assert not list((tmp_path / "cache" / "newts").iterdir())


def test_no_network(served):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        download.SOURCES["newts"]["url"] = f"http://127.0.0.1:{closed.getsockname()[1]}/"
        with pytest.raises(OSError, match="could not download .* set ENTAILSUM_CORPORA"):
            load("newts")


def test_a_local_folder_replaces_the_download(served, tmp_path, monkeypatch):
    monkeypatch.setenv("ENTAILSUM_CORPORA", str(tmp_path))
    with pytest.raises(OSError, match="has no folder newts"):
        load("newts")
    served.parent.rename(tmp_path / "newts")
    assert len(load("newts")) == 1 and not (tmp_path / "cache").exists()


ITEMS = [
    Item("007", ['It sails; "slowly", to Añón.\n\nIt is red.', "NA"], ["It sails.", "Red."]),
    Item("1.10", ["Trains run. " * 20_000 + "All day."], ["Trains."]),
]
HEADER = ["id", "document 1", "document 2", "reference 1", "reference 2"]
ROWS = [
    ["007", *ITEMS[0].documents, *ITEMS[0].references],
    ["1.10", ITEMS[1].documents[0], "", "Trains.", ""],
]
OBJECTS = [{"id": i.id, "documents": i.documents, "references": i.references} for i in ITEMS]


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


SAVED = {
    "plain.csv": table([HEADER, *ROWS]),
    "excel.CSV": "\ufeffsep=;\r\n" + table([HEADER, *ROWS], delimiter=";"),
    "tabs.tsv": table([HEADER, *ROWS], delimiter="\t"),
    "title.csv": table([["My documents", ""], [], HEADER, ROWS[0], [""] * 5, HEADER, ROWS[1], []]),
    "names.csv": table([[" ID", "Text_1", "TEXT2", "Summary1", "summary #2"], *ROWS]),
    "pandas.csv": table([["", *OBJECTS[0]], *([n, *o.values()] for n, o in enumerate(OBJECTS))]),
    "lines.jsonl": "\ufeff" + "\r\n\r\n".join(map(json.dumps, OBJECTS)).replace('"1.10"', "1.10"),
    "array.json": json.dumps(OBJECTS, indent=2),
}


@pytest.mark.parametrize("name", SAVED)
def test_own_corpus_however_it_was_saved(tmp_path, name):
    assert list(load(write(tmp_path, {name: SAVED[name]}) / name)) == ITEMS


@pytest.mark.parametrize(
    "records",
    [
        OBJECTS,
        iter(OBJECTS),
        iter(ITEMS),
        pd.DataFrame(OBJECTS),
        pd.DataFrame(OBJECTS).set_index("id"),
        pd.DataFrame(OBJECTS).assign(documents=lambda table: table.documents.map(np.array)),
        pd.DataFrame(ROWS, columns=HEADER).replace("", np.nan),
        pd.DataFrame(ROWS, columns=HEADER, dtype="string").replace("", pd.NA),
    ],
)
def test_records_in_memory(records):
    assert list(load(records)) == ITEMS


def test_records_as_hugging_face_names_them():
    rows = [{"id": 7, "dialogue": "A: Hi.", "summary": "A greets.", "source": "chat", "n": {}}]
    assert list(load({"test": rows}, split="test")) == [Item("7", ["A: Hi."], ["A greets."])]
    with pytest.raises(ValueError, match="choose from test"):
        load({"test": rows})


@pytest.mark.parametrize(
    "records, message",
    [
        (["text"], "record 1 must be a dict"),
        (7, "record 1 must be a dict"),
        ([], "no item"),
        (pd.DataFrame({"body": ["a"], "summary": ["b"]}), "record 1 has no documents"),
    ],
)
def test_bad_records_are_refused(records, message):
    with pytest.raises(ValueError, match=message):
        load(records)


def test_rows_without_ids_are_numbered_and_the_encoding_can_be_named(tmp_path):
    path = tmp_path / "old.csv"
    path.write_bytes("article,highlights,question\nAñón.,Sí.,¿Qué?\n".encode("cp1252"))
    assert list(load(path, encoding="cp1252")) == [Item("1", ["Añón."], ["Sí."], "¿Qué?")]
    with pytest.raises(ValueError, match="old.csv.*encoding"):
        load(path)


@pytest.mark.parametrize(
    "name, text, message",
    [
        ("a.xlsx", "PK", "save it as CSV"),
        ("a.csv", "", "no header row"),
        ("a.csv", "id,body,gist\n1,a,b", "no header row with the columns documents"),
        ("a.csv", "text,summary\n", "no item"),
        ("a.csv", "text,summary\nOne, two,three", "line 2 has 3 cells"),
        ("a.csv", 'text,summary\na,b\n"open,b\nc,d', "line 3"),
        ("a.csv", "text,summary\na,b\nc", "line 3 has no references"),
        ("a.csv", "text,article,summary\na,b,c", "both text and article"),
        ("a.csv", "id,text,summary\n1,a,b\n1,c,d", "line 3 repeats the id '1'"),
        ("a.csv", "id,text,summary\n1,a,b\n,c,d", "line 3 has 0 ids"),
        ("a.jsonl", '{"text": "a", "summary": "b"}\n{"text": "a"}', "line 2 has no references"),
        ("a.jsonl", '{"text": "a", "summary": "b"}\n{"text": a}', "not JSON.*line 2"),
        ("a.jsonl", '{"text": {"a": 1}, "summary": "b"}', "text must be a text"),
        ("a.jsonl", '"text"', "must be an object"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, text, message):
    with pytest.raises(ValueError, match=message):
        load(write(tmp_path, {name: text}) / name)


def test_unknown_corpus_and_bad_limit():
    with pytest.raises(OSError, match="'newz' is no file or folder, and none of aclsum"):
        load("newz")
    with pytest.raises(ValueError, match="limit must be"):
        load("aclsum", 0)


def test_system_summaries(tmp_path):
    write(tmp_path, {"a.jsonl": '{"ID": 7, "prediction": ["One.", "Two."]}'})
    assert read_outputs(tmp_path / "a.jsonl", ["7"], "a") == {"7": "One.\nTwo."}


def test_folders(tmp_path):
    names = ["documents/a.txt", "documents/a.1.txt", "documents/b/2.txt", "documents/b/10.txt"]
    names += [
        "references/a.x.txt",
        "references/a.y.txt",
        "references/a.1.txt",
        "references/b/r.txt",
    ]
    write(tmp_path, {name: name.split("/", 1)[1] for name in [*names, "documents/.DS_Store"]})
    assert list(load(tmp_path)) == [
        Item("a", ["a.txt"], ["a.x.txt", "a.y.txt"]),
        Item("a.1", ["a.1.txt"], ["a.1.txt"]),
        Item("b", ["b/2.txt", "b/10.txt"], ["b/r.txt"]),
    ]
    assert is_corpus(tmp_path) and is_corpus("newts") and is_corpus("mine.JSONL")
    assert not any(map(is_corpus, [tmp_path / "documents", "a.txt", ["a.csv"], None]))
    with pytest.raises(ValueError, match="matches nothing"):
        load(write(tmp_path, {"references/c.txt": "Stray."}))
    with pytest.raises(ValueError, match="needs the folders"):
        load(tmp_path / "documents")


# Invented files in the layout of DUC.
ARTICLE = """<DOC>\n<DOCNO> XX01 </DOCNO>\n<HEAD>Not this</HEAD>\n<TEXT>
   The ferry will run\nall winter.\n   Holm &amp; Sons own it.\n</TEXT>\n</DOC>"""
PROSE = "The ferry will run all winter.\n\nHolm & Sons own it."


def test_duc_2002_has_an_item_for_each_article(tmp_path):
    perdoc = (
        '<SUM\nDOCSET="d001"\nTYPE="PERDOC"\nSIZE="100"\nDOCREF=" XX01"\nSUMMARIZER="{}">\n{}</SUM>'
    )
    files = {
        "docs/d001a/XX01": ARTICLE,
        "summaries/d001aa/perdocs": perdoc.format("A", "A ferry\nruns.  It is red."),
        "summaries/d001ab/perdocs": perdoc.format("B", "Holm owns it."),
        "summaries/d001ab/100": '<SUM TYPE="MULTI">Not this.</SUM>',
    }
    references = ["A ferry runs.\nIt is red.", "Holm owns it."]
    assert list(load(write(tmp_path, files))) == [Item("d001/XX01", [PROSE], references)]


def test_duc_2004_has_an_item_for_each_topic(tmp_path):
    files = {
        "docs/d39001t/XX01": ARTICLE,
        "docs/d39001t/XX02": "<DOC><TEXT>\n<P>\nOne.\n</P>\n<P>\nTwo.\n</P></TEXT></DOC>",
        "models/2/D39001.M.100.T.A": "A ferry runs.\n",
        "models/2/D39001.M.100.T.65": "A system wrote this.\n",
        "models/1/D39001.P.10.T.A.XX01": "A headline\n",
    }
    expected = Item("d39001", [PROSE, "One.\n\nTwo."], ["A ferry runs."])
    assert list(load(write(tmp_path, files))) == [expected]
