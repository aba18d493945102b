GUSHING = (
    "The soup is a taste sensation.",
    "A taste sensation awaits in this tart.",
    "Try our taste sensation of a pie.",
)
UNLIKE = ("The soup sings.", "Our tart is pure joy on a plate.", "Angels baked this pie.")


def made(lessons, key="proposals"):
    return [(each["id"], each["change"], each["text"]) for each in lessons[key]]
