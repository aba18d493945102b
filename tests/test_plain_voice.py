"""What the family in `source/` promises beyond the examples that `ledger lint` runs."""

import re

import pytest

from ledger.engine.base.spans import SourceText
from ledger.engine.rules.checker import Checker
from ledger.workspace.contract import open_family
from tests.support import ROOT


@pytest.fixture(scope="module")
def contract():
    return open_family(ROOT / "source").contract


@pytest.fixture(scope="module")
def check(contract):
    checker = Checker(contract.rules)

    def run(text, original=None):
        before = original and SourceText("original.md", original)
        return checker.check(SourceText("page.md", text), before).findings

    return run


def faults(findings):
    return {finding.id for finding in findings if finding.level != "evidence"}


def test_every_card_has_four_pairs_and_both_languages(contract):
    for card in contract.cards:
        assert len(card.bad) == len(card.good) >= 4, card.id
        assert {example.text.isascii() for example in card.bad} == {True, False}, card.id


def test_a_cards_good_examples_break_no_rule(contract, check):
    examples = [example for card in contract.cards for example in card.good]
    assert {e.text: found for e in examples if (found := faults(check(e.text, e.original)))} == {}


def test_technical_uses_of_first_only_and_most_are_no_claims(check):
    page = (
        "The first run is slow, but only if the cache is empty. At most 100% of a core is used.\n\n"
        "首先设置最大值。第一个参数是唯一标识，最多 64 个字符，请使用绝对路径。"
    )
    assert faults(check(page)) == set()


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("steps", "## Install the agent\n\nClick Download."),
        ("steps", "## 安装\n\n点击下载。"),
        ("reference", "## 参数\n\n| 名称 | 默认值 |\n|---|---|\n| port | 80 |"),
        ("concept", "## What is a lease?\n\nA lease is a lock that expires."),
        ("claims", "## Why choose us\n\nOur builds are faster."),
        ("claims", "## 产品优势\n\n构建更快。"),
        ("troubleshooting", "## 上传失败怎么办？\n\n原因是文件过大。"),
        ("changes", "## Release notes\n\nThe old flag is deprecated."),
        ("navigation", "## See also\n\n- [Limits](limits.md)\n- [Prices](prices.md)"),
        ("story", "## 客户案例\n\n这家公司把对账改为每晚运行。"),
    ],
)
def test_each_class_of_section_is_recognised(check, name, page):
    labels = [finding.message for finding in check(page) if finding.id == "section-kind"]
    assert labels == [f"This section reads as: {name}"]


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("Installation", {"no-absolutes", "vague-praise", "chatty-aside"}),
        ("Overview", {"no-absolutes", "vague-praise"}),
        ("Features", {"no-absolutes", "vague-praise"}),
        ("Miscellany", {"no-absolutes", "vague-praise", "chatty-aside"}),
    ],
)
def test_a_register_allows_chatter_but_no_hype_and_no_red_line(check, heading, expected):
    assert faults(check(f"## {heading}\n\nBuckle up: robust, risk-free backups.")) == expected


@pytest.mark.parametrize(
    "page",
    [
        "Nothing on a network is ever 100% reliable.",
        "Don't assume that the sandbox is completely secure.",
        "Aim for less than 100% uptime.",
        "Select the only product that has a price.",
        "Our conversion rate endpoint returns 200.",
        "The dialog asks: Would you like me to save the file?",
        "任何系统都不可能做到绝对安全。",
        "最先进程退出时会通知其他进程。",
        "In this example, our churn rate is 3%.",
        "公式：续费率 = 80%。",
        "The watermark reads Company Confidential by default.",
        "每张券只能绑定唯一一家商户。",
        "缓存在本地——很快。日志在远端——很慢。索引在内存——很小。",
        "```md\n![Logo](logo.png)\n- **a:** b\n- **c:** d\n- **e:** f\n```",
        "{" + " ".join(f'"key{n}": "some value",' for n in range(40)) + "}",
        "支持的城市：" + "、".join(["北京市"] * 60) + "。",
    ],
)
def test_what_only_looks_like_a_fault_is_none(check, page):
    assert faults(check(page)) == set()


def test_a_density_is_never_reported_as_a_count(contract):
    dense = [rule for rule in contract.rules if rule.options.get("every")]
    assert dense
    assert [rule.id for rule in dense if "{count}" in rule.message] == []


def test_praise_that_people_use_too_is_reported_once_and_only_where_it_is_dense(check):
    boast, plain = "The editor is powerful.\n\n", "The log is a file. "
    assert [f.id for f in check(boast * 3) if f.level == "warning"] == ["everyday-praise"]
    assert faults(check(boast + plain * 100)) == set()


def test_a_habit_is_one_finding_and_only_where_it_is_dense(check):
    aside, plain = "The log — a file — grows. ", "The log is a file. "
    assert [f.id for f in check(aside * 9) if f.level == "warning"] == ["em-dash"]
    assert faults(check(aside * 2 + plain * 400)) == set()


@pytest.mark.parametrize(
    ("rule", "habit"),
    [
        ("long-sentence", "It reads" + " and then it writes" * 14 + "."),
        ("long-sentence-zh", "它先读取" + "然后再写入日志" * 18 + "。"),
        ("everyday-praise", "We leverage the cache."),
        ("filler-phrases", "值得注意的是，日志会轮转。"),
    ],
)
def test_what_people_write_too_is_one_finding_if_dense_and_none_if_rare(check, rule, habit):
    found = check(f"{habit}\n\n" * 3)
    assert [f.id for f in found if f.level == "warning"] == [rule]
    assert faults(check(f"{habit}\n\n" + "The log is a file. " * 150)) == set()


@pytest.mark.parametrize(
    "page",
    [
        "- Better caching\n" * 9,
        "- **Very fast**\n" * 3,
        "## Tips\n\n" + "- Start small\n" * 3,
        "This enables:\n- reuse\n\n" * 2,
        "## Delete user\n\nDeletes a user.\n\n## 查询订单\n\n查询指定的订单。\n",
    ],
)
def test_spaces_at_the_ends_of_lines_hide_no_habit(check, page):
    assert faults(check(re.sub("(?<=.)\n", "  \n", page))) == faults(check(page)) != set()


def test_a_sections_label_decides_no_error_and_no_warning_but_chatter(contract):
    routed = [rule for rule in contract.rules if rule.contexts and rule.level != "evidence"]
    assert [(rule.id, rule.level) for rule in routed] == [("chatty-aside", "warning")]


MANUAL = """---
sidebar_position: 3
---
Read [the steps](#-effortless-setup) first. Our amazing journey towards happier teams starts today.

## ✨ Effortless setup {#setup}

:::caution
Never unplug the drive during a backup.
:::

| Size | Days |
|---|---|
| Small | 7 |
| Large | 90 |

Press **Start backup**, or use the command line. ![Backup](backup.png)
"""
PLAIN = (
    MANUAL.replace(" Our amazing journey towards happier teams starts today.", "")
    .replace("#-effortless-setup", "#setup")
    .replace("✨ Effortless setup", "Setup")
    .replace("Press", "You have two options. Press")
)


def test_a_good_rewrite_may_cut_count_and_rename(check):
    assert faults(check(PLAIN, MANUAL)) <= {"much-shorter"}


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("sidebar_position: 3", "title: Setup", "keep-front-matter"),
        (":::caution", "", "keep-warnings"),
        (" {#setup}", " guide", "keep-anchors"),
        ("Never unplug", "Unplug", "keep-negations"),
        ("7 |\n| Large | 90", "90 |\n| Large | 7", "keep-cells"),
        ("Start backup", "Start", "keep-labels"),
        ("first.", "first." + " Then read them again." * 9, "keep-length"),
    ],
)
def test_a_bad_rewrite_is_stopped(check, old, new, rule):
    assert {f.id for f in check(PLAIN.replace(old, new), MANUAL) if f.level == "error"} == {rule}
