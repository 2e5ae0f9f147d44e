from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors

from chatbots.engine.errors import EngineError
from chatbots.engine.signals.word_vector_sources import write_chive, write_from_file, write_trained
from chatbots.engine.signals.word_vectors import WordVectors
from roleplay.text.words import words


@pytest.mark.parametrize("binary", [False, True])
def test_a_file_gives_gensims_mean_by_whole_words(tmp_path: Path, binary: bool) -> None:
    source = KeyedVectors(5)
    keys = ["Paris", "puppies", "puppi", "run", "paris"]
    source.add_vectors(keys, np.random.default_rng(0).normal(size=(5, 5)))
    source.save_word2vec_format(str(tmp_path / "file"), binary=binary)
    write_from_file(tmp_path / "out", tmp_path / "file")
    found = WordVectors(tmp_path / "out").mean(words("Puppies running in PARIS", "en"))
    expected = source.get_mean_vector(
        ["puppies", "run", "Paris"], pre_normalize=False, post_normalize=True
    )
    assert found.dtype == np.float32
    np.testing.assert_allclose(found, expected, atol=1e-6)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"cat 0.1 0.2\n",
        b"\x80\x04\x95 a pickle",
        b"0 0\n",
        b"99999999999 300\ncat 1\n",
        b"2 2\ncat 0.1 0.2\n",
        b"2 2\ncat 0.1 0.2\ndog 0.1 0.2 0.3\n",
        b"2 2\ncat 0.1 0.2\ndog 0.1\n",
        b"1 3\ncat 0.125 0.125\n",
        b"1 2\ncat 0.125 oops\n",
        b"1 2\ncat nan 0.2\n",
        b"2 2\ncat " + bytes(8) + b"dog " + bytes(3),
    ],
)
def test_a_bad_file_is_refused(tmp_path: Path, content: bytes) -> None:
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(EngineError, match="is not a word2vec text or binary file"):
        write_from_file(tmp_path / "out", tmp_path / "file")
    assert not (tmp_path / "out").exists()


def test_a_missing_file_is_refused(tmp_path: Path) -> None:
    with pytest.raises(EngineError, match="Cannot read"):
        write_from_file(tmp_path / "out", tmp_path / "missing")


def test_a_repeated_word_keeps_its_first_vector(tmp_path: Path) -> None:
    (tmp_path / "file").write_text("3 2\ncat 1 0\ncat 0 1\ndog 0 2\n")
    write_from_file(tmp_path, tmp_path / "file")
    assert WordVectors(tmp_path).mean(words("cat", "en")).tolist() == [1, 0]
    assert WordVectors(tmp_path).mean(words("dog", "en")).tolist() == [0, 1]


@pytest.mark.parametrize("count", [0, 1, 2])
def test_training_on_almost_nothing(tmp_path: Path, count: int) -> None:
    write_trained(tmp_path, [words(text, "en") for text in ("cats", "I like dogs")[:count]], 0)
    vectors = WordVectors(tmp_path)
    assert np.linalg.norm(vectors.mean(words("cat", "en"))) == pytest.approx(min(count, 1))
    assert vectors.mean(words("zebra", "en")).tolist() == vectors.mean([]).tolist() == [0] * 100


def test_the_seed_decides_the_vectors(tmp_path: Path) -> None:
    sentences = [words(text, "en") for text in ("cats like fish", "dogs like meat")] * 20

    def trained(name: str, seed: int) -> list[float]:
        write_trained(tmp_path / name, sentences, seed)
        return list(WordVectors(tmp_path / name).mean(sentences[0]))

    assert trained("a", 1) == trained("b", 1) != trained("c", 2)


def test_chive_is_looked_up_by_normalised_form(tmp_path: Path) -> None:
    write_chive(tmp_path)
    vectors = WordVectors(tmp_path)
    apple, kanji, banana, train = (
        vectors.mean(words(text, "ja")) for text in ("りんご", "林檎", "バナナ", "電車")
    )
    assert apple @ kanji == pytest.approx(1)
    assert apple @ banana > apple @ train + 0.2
