"""Hand-written skills for tests."""

PASSAGE = (
    "Water the seedlings before 9 in the morning, and let the top of the soil dry between "
    "waterings. Turn each tray once a day so that the stems grow straight. Move a plant to a "
    "larger pot as soon as its roots show at the drainage holes."
)
OTHER_PASSAGE = (
    "Sharpen the shears at the start of every season and wipe the blades with alcohol after each "
    "tree. Cut just above a bud that faces outward, at a slant, so that rain runs away from it."
)


def skill(name, body="Do the work.\n", fields="description: Tend a garden.\n"):
    return {f"{name}/SKILL.md": f"---\nname: {name}\n{fields}---\n\n{body}"}


def brief(result, only=None):
    """The findings of a JSON verdict, one a line."""
    return "".join(
        f"{f['path']}:{f['line']}:{f['column']} {f['level']} {f['id']}: {f['message']}\n"
        + "".join(f"  {r['path']}:{r['line']} {r['label']}\n" for r in f.get("related", ()))
        for f in result.json["findings"]
        if only in (None, f["id"])
    )
