import json
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
ASSETS = ["templates", "static", "locale"]


def files_in(root, *folders):
    found = (path for folder in folders for path in (root / folder).rglob("*") if path.is_file())
    return {path.relative_to(root) for path in found if path.suffix != ".pyc"}


def test_a_wheel_runs_the_whole_loop_outside_the_checkout(
    tmp_path, bare_environment, start, fan, wait_for
):
    installed, data = tmp_path / "installed", tmp_path / "data"
    # pip builds a wheel, and installs that.
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-index"]
    subprocess.run([*pip, "--no-build-isolation", "--target", installed, ROOT], check=True)
    assert files_in(ROOT, "nakanohito", "roleplay", "chatbots") <= files_in(installed, ".")
    assert files_in(ROOT, *ASSETS) == files_in(installed / "nakanohito", *ASSETS)

    server = start(
        [installed / "bin" / "nakanohito", "serve", "--port", "0"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        env=bare_environment
        | {
            "PYTHONPATH": str(installed),
            "NAKANOHITO_DATA": str(data),
            "NAKANOHITO_ENCODER": "",
            "NAKANOHITO_RETRAIN_SECONDS": "1",
        },
    )
    server.stdout.readline()
    origin, link = re.search(r"(http://[^/]+)(\S+)", server.stdout.readline()).groups()
    admin = fan(origin)
    admin.submit(link, username="root", password1="a long password")
    admin.teach("fumimaru", "合言葉は何？", "月見うどんじゃ")
    page = admin.get("/c/fumimaru/", headers={"Accept-Language": "ja"}).text
    assert "ランキング" in page
    for path in set(re.findall(r'"(/static/[^"#]+|/c/fumimaru/portrait[^"]*)', page)):
        assert admin.get(path).content

    def bundle_that_learned():
        admin.learned_pairs("fumimaru")
        bundles = data.glob("bundles/1/ranker/[!.]*/pairs.json")
        return next((path.parent for path in bundles if "月見うどん" in path.read_text()), None)

    bundle = wait_for(bundle_that_learned)
    pairs = len(json.loads((bundle / "pairs.json").read_bytes()))
    wait_for(lambda: admin.learned_pairs("fumimaru") == pairs)
    assert json.loads((bundle / "manifest.json").read_bytes())["starter"]
    assert fan(origin).ask("fumimaru", "合言葉は何？") == "月見うどんじゃ"
