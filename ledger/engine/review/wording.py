"""The words of a report, in each language that it can be written in."""

from typing import NamedTuple

from .language import Language


class Phrase(NamedTuple):
    en: str
    zh: str

    def say(self, language: Language, **values: object) -> str:
        return (self.zh if language == "zh" else self.en).format(**values)


PASSED = Phrase("Passed: {path}", "通过：{path}")
NOT_PASSED = Phrase("Not passed: {path}", "未通过：{path}")
SCORE = Phrase(
    "Score {score:g} of 100; {mark:g} is needed.", "得分 {score:g}（满分 100，及格 {mark:g}）。"
)
BLOCKED = Phrase(
    "Whatever its score, the page passes only once each “must fix” is mended.",
    "无论得分多少，标为“必须修改”的内容改完后才能通过。",
)
ASKED = Phrase("Questions still to be answered: {count}.", "还有 {count} 个问题有待确认。")
UNRESOLVED = Phrase("The review was closed as unresolved.", "本次审阅以“未解决”结束。")
NOTHING = Phrase("Nothing to change was found.", "未发现需要修改的内容。")

LINE = Phrase("Line {line}: {urgency}", "第 {line} 行：{urgency}")
ORIGINAL_LINE = Phrase("Line {line} of the original: {urgency}", "原文第 {line} 行：{urgency}")
MUST_FIX = Phrase("must fix", "必须修改")
SHOULD_FIX = Phrase("should fix", "建议修改")
QUESTION = Phrase("a question", "有待确认")
POINTS = Phrase(" (-{points:g})", "（扣 {points:g} 分）")
TROUBLE = Phrase("Trouble: {text}", "问题：{text}")
TITLED = Phrase("{title}. {text}", "{title}。{text}")
ALSO_ON = Phrase("Other lines with the same words: {lines}.", "同样的文字还见于第 {lines} 行。")
FIX = Phrase("Fix: {text}", "改法：{text}")
FIX_IF_SO = Phrase("If so: {text}", "如确有问题：{text}")
REPLACE = Phrase("write {new} for {old}", "把 {old} 改为 {new}")
DELETE = Phrase("delete {old}", "删去 {old}")
REWORD = Phrase("reword or delete {old}", "改写或删去 {old}")
RESTORE = Phrase("put {old} back", "补回 {old}")

ABOUT = Phrase("About this review", "关于本次审阅")
RULES_ONLY = Phrase(
    "Only automatic checks ran. No reviewer read the text, so its meaning is unchecked.",
    "只做了自动检查，没有审阅者读过全文，因此未核查文意。",
)
NOT_COMPARED = Phrase(
    "No original was given, so added or lost facts are unchecked.",
    "未提供原文，因此未核查事实有无增减。",
)
UNCHECKED = Phrase(
    "Automatic checks that could not run: {count}.", "有 {count} 项自动检查未能运行。"
)
MORE_MAY_REMAIN = Phrase(
    "The last reading still found something new, so more may remain.",
    "最后一轮审阅仍有新的发现，可能还有遗漏。",
)
SELF_REVIEWED = Phrase(
    "Self-reviewed: some of the reading was not done by an independent reviewer.",
    "部分内容为自查，未经独立审阅。",
)
OTHER_MODEL = Phrase("The model was {given}, not {named}.", "所用模型是 {given}，而非 {named}。")
DISMISSED = Phrase(
    "Findings that a person dismissed, and that are left out: {count}.",
    "另有 {count} 处经人工确认无需修改，未列出。",
)
