from roleplay.exchange.csv_file import write_csv
from roleplay.exchange.jsonl_file import write_jsonl

WRITERS = {"jsonl": write_jsonl, "csv": write_csv}
