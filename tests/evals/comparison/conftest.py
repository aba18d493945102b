import json

import pytest

from tests.evals.comparison.plans import FILES, PLAN
from tests.support import write


@pytest.fixture
def compare(ledger, tmp_path):
    """Registers `PLAN` with some keys changed, and runs it with `model.sh` in the folder `run`."""

    def run(*flags, files=None, model="command:sh model.sh", form="json", **keys):
        write(tmp_path, {**FILES, "plan.yaml": json.dumps({**PLAN, **keys}), **(files or {})})
        registered = ledger("eval", "register", "plan.yaml")
        if registered.code:
            return registered
        options = ["--model", model, "--run", "run", "--format", form]
        return ledger("eval", "compare", "plan.yaml", *options, *flags)

    return run
