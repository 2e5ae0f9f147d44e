"""The 2019 paper's Tables 3 and 4: python -m benchmarks.graded DATA FOLDER sheet|tables

`sheet` writes FOLDER/sheet.txt: the pooled top tens, in random order and with no system named.
Each grader writes FOLDER/grades-NAME.txt: for each question a line with its number, then a digit
from 0 to 2 for each reply. `tables` takes the median.
"""

import json
import random
from pathlib import Path
from statistics import median_low

from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

from benchmarks.naturalness import STANDALONE_LINES
from benchmarks.scratch_site import Site, read_lines, run_measures
from chatbots.engine.method_names import GENERATOR_METHODS

QUESTIONS = 50


def sheet(site: Site, data: Path) -> None:
    site.add_character("everyone", data / "chat-ja/everyone.jsonl")
    print(site.run("train", "--character=everyone", "--method", *GENERATOR_METHODS))
    rows, numbers = read_lines(data / "chat-ja/dev.jsonl"), STANDALONE_LINES.read_text().split()
    asked = [{"question": rows[int(number) - 1]["question"]} for number in numbers[:QUESTIONS]]
    runs = [site.replies("everyone", asked, method) for method in ("search", *GENERATOR_METHODS)]
    pools, text, rng = {}, "", random.Random(0)
    for number, (line, *replies) in enumerate(zip(asked, *runs, strict=True), start=1):
        pool = sorted({each["answer"] for reply in replies for each in reply["ranked"]})
        pools[line["question"]] = rng.sample(pool, len(pool))
        text += f"\n{number}. {line['question']}\n"
        text += "".join(f"  {at}) {each}\n" for at, each in enumerate(pools[line["question"]], 1))
    (site.folder / "pools.json").write_text(json.dumps(pools))
    (site.folder / "sheet.txt").write_text(text, "utf-8")


def tables(site: Site, data: Path) -> None:
    pools, lines, all_grades = json.loads((site.folder / "pools.json").read_bytes()), [], []
    graders = [path.read_text().splitlines() for path in site.folder.glob("grades-*.txt")]
    for (question, pool), *given in zip(pools.items(), *graders, strict=True):
        grades = list(zip(*(map(int, line.split()[1:]) for line in given), strict=True))
        lines.append(
            {"question": question, "grades": dict(zip(pool, map(median_low, grades), strict=True))}
        )
        all_grades += grades
    kappa = fleiss_kappa(aggregate_raters(all_grades)[0])
    print(f"{len(all_grades)} replies, Fleiss' kappa {kappa:.2f}")
    for rerank, methods in ((False, GENERATOR_METHODS), (True, ("search", *GENERATOR_METHODS))):
        test = site.file("graded", [line | {"rerank": rerank} for line in lines])
        print(site.run("evaluate", "--character=everyone", "--test", test, "--method", *methods))


if __name__ == "__main__":
    run_measures([sheet, tables])
