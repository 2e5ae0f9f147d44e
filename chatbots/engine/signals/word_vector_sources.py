"""Writes the folder that WordVectors reads: from chiVe, the site's text or an admin's file."""

import json
from collections.abc import Sequence
from importlib.metadata import distribution
from itertools import islice
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors, Word2Vec

from chatbots.engine.errors import EngineError
from chatbots.engine.signals.word_vectors import HASHES, MATRIX, ROWS, key_hashes
from roleplay.text.keys import fold
from roleplay.text.words import Word

TRAINED_SIZE = 100
# Small texts get more passes, up to about this many words in all.
WORDS_TO_TRAIN_ON = 1_000_000


def write_vectors(folder: Path, vectors: KeyedVectors) -> None:
    """Of keys that differ only in case or width, the first wins: files list the commonest first."""
    hashes, first = np.unique(key_hashes(vectors.key_to_index), return_index=True)
    rows = np.fromiter(vectors.key_to_index.values(), dtype=np.int32)
    folder.mkdir(parents=True, exist_ok=True)
    np.save(folder / HASHES, hashes)
    np.save(folder / ROWS, rows[first])
    np.save(folder / MATRIX, vectors.vectors.astype(np.float32, copy=False))


def write_chive(folder: Path) -> None:
    """ja_ginza's chiVe, in which 480,443 normalised forms share 20,000 vectors."""
    # Importing spaCy takes seconds, and only Japanese needs it.
    import srsly
    from spacy.strings import StringStore

    package = distribution("ja_ginza")
    vocab = Path(str(package.locate_file(f"ja_ginza/ja_ginza-{package.version}/vocab")))
    row_of = srsly.read_msgpack(vocab / "key2row")
    key_of = StringStore()
    strings = {key_of[s]: s for s in json.loads((vocab / "strings.json").read_bytes())}
    matrix = np.load(vocab / "vectors")
    vectors = KeyedVectors(matrix.shape[1])
    vectors.vectors = matrix
    vectors.key_to_index = {strings[key]: row for key, row in row_of.items() if key in strings}
    write_vectors(folder, vectors)


def write_trained(folder: Path, sentences: Sequence[list[Word]], seed: int) -> None:
    corpus = [[fold(word.normal) for word in words if word.normal.strip()] for words in sentences]
    length = sum(map(len, corpus))
    if not length:
        write_vectors(folder, KeyedVectors(TRAINED_SIZE))
        return
    model = Word2Vec(
        corpus,
        vector_size=TRAINED_SIZE,
        sg=1,
        min_count=1,
        epochs=min(max(WORDS_TO_TRAIN_ON // length, 3), 30),
        seed=seed % 2**32,
        workers=1,  # More would make the result depend on scheduling.
    )
    write_vectors(folder, model.wv)


def write_from_file(folder: Path, path: Path) -> None:
    """Reads word2vec's text or binary format. Raises EngineError for anything else."""
    try:
        vectors = read_word2vec(path)
    except OSError as error:
        raise EngineError(f"Cannot read {path}: {error.strerror or error}.") from error
    except (ValueError, EOFError) as error:
        raise EngineError(f"{path} is not a word2vec text or binary file: {error}") from error
    write_vectors(folder, vectors)


def read_word2vec(path: Path) -> KeyedVectors:
    with path.open("rb") as file:
        header = file.readline(100).split()
        if len(header) != 2 or not all(field.isdigit() and int(field) for field in header):
            raise ValueError("its first line must give the number of words and of dimensions.")
        count, size = map(int, header)
        # gensim allocates whatever the header claims.
        if count * size * 2 > path.stat().st_size:
            raise ValueError(f"it is too short for {count} words of {size} dimensions.")
        is_text = looks_like_text(file.readline(size * 40 + 1000), size)
        # gensim would spread a line's only number over the whole vector.
        file.seek(0)
        for number, line in enumerate(islice(file, 1, count + 1) if is_text else (), start=2):
            if line.rstrip().count(b" ") != size:
                raise ValueError(f"line {number} is not a word and {size} numbers.")
    # An absolute path, since gensim would fetch a name that looks like a URL.
    vectors = KeyedVectors.load_word2vec_format(
        str(path.absolute()), binary=not is_text, unicode_errors="replace"
    )
    if not np.isfinite(vectors.vectors).all():
        raise ValueError("some of its values are not finite numbers.")
    # gensim files the rows left over by repeated words under None.
    vectors.key_to_index.pop(None, None)
    return vectors


def looks_like_text(first_row: bytes, size: int) -> bool:
    """A binary row may hold an early newline by chance, but not so many printable bytes."""
    values = first_row.partition(b" ")[2].rstrip(b"\r\n")
    return len(values) >= size and values.isascii() and values.decode().isprintable()
