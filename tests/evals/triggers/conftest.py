import json

import pytest

from tests.evals.triggers.samples import QUERIES, SKILLS
from tests.support import write


@pytest.fixture
def triggers(ledger, tmp_path):
    def run(*flags, queries=QUERIES, skills=SKILLS, files=None, form="json"):
        text = queries if isinstance(queries, str) else json.dumps(queries)
        pages = {
            f"skills/{name}/SKILL.md": f"---\nname: {name}\ndescription: {about}\n---\nSteps.\n"
            for name, about in skills.items()
        }
        write(tmp_path, {**pages, "queries.json": text.encode(), **(files or {})})
        options = ["--queries", "queries.json", "--format", form]
        return ledger("eval", "triggers", "skills", *options, *flags)

    return run
