def query(text, skill=None, should_trigger=True):
    return {"query": text, "should_trigger": should_trigger, "skill": skill}


SKILLS = {
    "forms": "Fill in and merge PDF files. Use when asked how to sign a form.",
    "sheets": "Chart and merge spreadsheet files.",
    "trips": "预订机票和酒店，规划旅行路线。",
}
QUERIES = [
    query("Merging two PDFs", "forms"),
    query("merge my files", "sheets"),
    query("帮我订一张去上海的机票", "trips"),
    query("Chart a course by the stars", "sheets", False),
    query("How do I do what you asked?", None, False),
]
