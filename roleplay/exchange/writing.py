"""The formats of an export."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django.utils.module_loading import import_string

from roleplay.exchange.rows import ExportedRow, batches

JSON_LINES = "application/jsonl; charset=utf-8"
WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class Format(NamedTuple):
    label: str
    suffix: str
    content_type: str
    # Named, not imported: openpyxl and pyarrow would slow every start of the site.
    writer: str
    is_binary: bool = False
    # Its readers learn every pair alike, whatever its origin.
    is_for_training: bool = False

    def write(self, rows: Iterable[ExportedRow], **options: Any) -> Iterator[bytes]:
        pieces = import_string(f"roleplay.exchange.{self.writer}")(rows, **options)
        if self.is_binary:
            yield from pieces
        else:
            yield from ("".join(lines).encode() for lines in batches(pieces, 200))


def for_training(label: str, suffix: str, content_type: str, writer: str) -> Format:
    return Format(label, suffix, content_type, writer, is_for_training=True)


FORMATS = {
    "csv": Format("CSV", ".csv", "text/csv; charset=utf-8", "csv_file.write_csv"),
    "xlsx": Format("Excel", ".xlsx", WORKBOOK, "excel_file.write_excel", is_binary=True),
    "jsonl": Format("JSON Lines", ".jsonl", JSON_LINES, "jsonl_file.write_jsonl"),
    "parquet": Format(
        "Parquet",
        ".parquet",
        "application/vnd.apache.parquet",
        "parquet_file.write_parquet",
        is_binary=True,
    ),
    "openai": for_training("OpenAI chat", "-openai.jsonl", JSON_LINES, "openai_file.write_openai"),
    "sharegpt": for_training(
        "ShareGPT", "-sharegpt.json", "application/json", "sharegpt_file.write_sharegpt"
    ),
    "trl": for_training("TRL", "-trl.jsonl", JSON_LINES, "trl_file.write_trl"),
    "parlai": for_training(
        "ParlAI", "-parlai.txt", "text/plain; charset=utf-8", "parlai_file.write_parlai"
    ),
    "chatterbot": for_training(
        "ChatterBot", ".yml", "application/yaml", "chatterbot_file.write_chatterbot"
    ),
}
