"""A small comparison, whose stand-in model says whatever its skill tells it to."""


def skill(*lines, name="notes"):
    return "\n".join(["---", f"name: {name}", "description: Write notes.", "---", *lines, ""])


def case(*expect, id="ship", **keys):
    return {"id": id, "prompt": "Describe the release.", "expect": list(expect), **keys}


def saying(old, new):
    return {"old/SKILL.md": skill(f"SAY {old}"), "new/SKILL.md": skill(f"SAY {new}")}


def warnings(result, id):
    return [note["message"] for note in result.json["warnings"] if note["id"] == id]


TARGET = case({"contains": "hazard"})
GUARDRAIL = case({"max_characters": 30}, id="brief", kind="guardrail")
PLAN = {
    "kind": "comparison",
    "arms": {"earlier": "old", "later": "new"},
    "repeats": 3,
    "cases": [TARGET, GUARDRAIL],
}
FILES = {**saying("Done.", "Done, with one hazard."), "model.sh": "sed -n 's/^SAY //p'"}
