"""A release's README, with the front matter that Hugging Face reads."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import yaml
from django.template.loader import render_to_string

from roleplay.exchange.release_file import SPLITS
from roleplay.exchange.rows import COLUMNS
from roleplay.models import Release, Terms

# The Hub takes only the licence names on its own list.
HUB_LICENCE = re.compile(r"cc-by(-nc)?(-sa|-nd)?-4\.0|cc0-1\.0|mit|apache-2\.0|odc-by|odbl")
SIZE_CATEGORIES = ("n<1K", "1K<n<10K", "10K<n<100K", "100K<n<1M", "1M<n<10M", "10M<n<100M")


def licence_fields(terms: Sequence[Terms]) -> dict[str, str]:
    """Under several licences at once the set is "other": a list would read as a choice."""
    names = {re.sub(r"[\s_]+", "-", version.licence.strip().lower()) for version in terms}
    if len(names) == 1 and HUB_LICENCE.fullmatch(name := names.pop()):
        return {"license": name}
    return {"license": "other", "license_name": "contribution-terms"}


def front_matter(release: Release, terms: Sequence[Terms]) -> dict[str, Any]:
    files = [{"split": s, "path": f"{s}.jsonl"} for s in SPLITS if release.sizes[s]]
    return {
        "pretty_name": f"{release.character.name}, release {release.number}",
        "language": [release.character.language],
        **licence_fields(terms),
        "task_categories": ["text-generation", "question-answering"],
        "tags": ["roleplay", "dialogue"],
        "size_categories": [SIZE_CATEGORIES[max(len(str(release.size)) - 3, 0)]],
        "configs": [{"config_name": "default", "data_files": files}],
        # Declared, since a column may be null throughout one split.
        "dataset_info": {"features": [{"name": c, "dtype": kind} for c, kind in COLUMNS.items()]},
    }


def dataset_card(release: Release, terms: Sequence[Terms], origins: Mapping[str, int]) -> str:
    context = {
        "front_matter": yaml.safe_dump(
            front_matter(release, terms), allow_unicode=True, sort_keys=False
        ),
        "release": release,
        "terms": terms,
        "origins": sorted(origins.items()),
    }
    return render_to_string("exchange/dataset_card.md", context)
