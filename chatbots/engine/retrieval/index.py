"""BM25 over a bundle's pairs, by tantivy."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import tantivy
from tantivy import DocAddress, Occur, Query

from chatbots.engine.pairs import Pair
from chatbots.engine.reading import Reader
from chatbots.engine.retrieval.fields import Field

LENGTHS_FILE = "lengths.json"
MAX_QUERY_TERMS = 64


def schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for field in Field:
        builder.add_text_field(field, tokenizer_name="whitespace", index_option="freq")
    builder.add_unsigned_field("number", fast=True)
    builder.add_bytes_field("text", stored=True)
    return builder.build()


class IndexWriter:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self.folder = folder
        # One thread keeps the documents in order, and so ties repeatable.
        self.writer = tantivy.Index(schema(), str(folder)).writer(256_000_000, num_threads=1)
        self.documents = 0
        self.lengths: Counter[str] = Counter()

    def add(self, number: int, terms: dict[Field, list[str]], text: str = "") -> None:
        document = tantivy.Document()
        document.add_unsigned("number", number)
        document.add_bytes("text", text.encode())
        for field, words in terms.items():
            document.add_text(field, " ".join(words))
            self.lengths[field] += len(words)
        self.writer.add_document(document)
        self.documents += 1

    def close(self) -> None:
        self.writer.commit()
        self.writer.wait_merging_threads()
        means = {field: total / self.documents for field, total in self.lengths.items()}
        (self.folder / LENGTHS_FILE).write_text(json.dumps(means))


def write_index(folder: Path, pairs: Sequence[Pair], reader: Reader) -> None:
    writer = IndexWriter(folder)
    for position, pair in enumerate(pairs):
        writer.add(position, {field: field.document(pair, reader) for field in Field})
    writer.close()


class Index:
    """With no folder, an empty index."""

    def __init__(self, folder: Path | None) -> None:
        index = tantivy.Index.open(str(folder)) if folder else tantivy.Index(schema())
        # The default policy polls the folder from a thread, and a bundle never changes.
        index.config_reader(reload_policy="manual")
        self.schema, self.searcher = index.schema, index.searcher()
        self.size = self.searcher.num_docs
        self.mean_lengths: dict[str, float] = (
            json.loads((folder / LENGTHS_FILE).read_text()) if folder else {}
        )
        self.holding = lru_cache(maxsize=8192)(self.searcher.doc_freq)

    def hits(self, field: Field, terms: Sequence[str], most: int) -> list[tuple[float, DocAddress]]:
        # Term queries, because the query parser would read punctuation as syntax.
        clauses = [
            (Occur.Should, Query.term_query(self.schema, field, term, "freq"))
            for term in terms[:MAX_QUERY_TERMS]
        ]
        return self.searcher.search(Query.boolean_query(clauses), most, count=False).hits

    def search(self, field: Field, terms: Sequence[str], most: int) -> list[tuple[float, int]]:
        """Scores and numbers, best first."""
        hits = self.hits(field, terms, most)
        return list(zip([score for score, _ in hits], self.numbers(hits), strict=True))

    def search_texts(self, terms: Sequence[str], most: int) -> list[tuple[int, str]]:
        """Numbers and stored texts, best first."""
        hits = self.hits(Field.QUESTION_WORDS, terms, most)
        texts = [bytes(self.searcher.doc(address)["text"][0]).decode() for _, address in hits]
        return list(zip(self.numbers(hits), texts, strict=True))

    def numbers(self, hits: list[tuple[float, DocAddress]]) -> list[int]:
        values = self.searcher.fast_field_values("number", [address for _, address in hits])
        return [int(value or 0) for value in values]
