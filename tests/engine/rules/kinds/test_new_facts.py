import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.engine.base.contract import Rule
from ledger.engine.base.spans import SourceText
from ledger.engine.rules.checker import Checker
from tests.engine.ruling import check, rule


def new(original, draft, *context, **options):
    """The text of each fact that the draft adds."""
    checker = Checker([Rule("new", "new-facts", "{match}", options=options)])
    texts = [SourceText(f"{n}.md", text) for n, text in enumerate((draft, original, *context))]
    return [finding.span.text for finding in checker.check(*texts[:2], texts[2:]).findings]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("three copies", "3 copies"),
        ("1,200 rows", "1200 rows"),
        ("twenty-five rows", "25 rows"),
        ("a hundred and five rows", "105 rows"),
        ("two thousand three hundred rows", "2,300 rows"),
        ("two hundred and three hundred", "200 and 300"),
        ("2.5 million rows", "2,500,000 rows"),
        ("two point five million", "$2.5m"),
        ("2 to 3 million", "2 million to 3 million"),
        ("10k rows", "10,000 rows"),
        ("2.50 a seat", "2.5 a seat"),
        ("the fourth try", "the 4th try"),
        ("the twenty-first try", "try 21"),
        ("the third quarter", "Q3"),
        ("a thirty-second wait", "a wait of 30s"),
        ("10km", "10 km"),
        ("two weeks", "14 days"),
        ("an hour", "60 minutes"),
        ("half of them", "50% of them"),
        ("twice", "2 times"),
        ("on 5 March 2021", "on 2021-03-05"),
        ("in 2007-08", "from 2007 to 2008"),
        ("at 10.30am", "at 10:30 am"),
        ("Henry VIII", "Henry the 8th"),
        ("at 3 pm", "at 15:00"),
        ("保留三十天", "保留 30 天"),
        ("两百零五个", "205 个"),
        ("一万五", "15000"),
        ("3.5 万行", "35,000 行"),
        ("一亿两千万", "1.2 亿"),
        ("百分之三十", "30%"),
        ("三成", "30%"),
        ("三点五倍", "3.5 倍"),
        ("二〇二四年三月", "2024 年 3 月"),
        ("１２０ 个", "120 个"),
    ],
)
def test_a_number_is_the_same_however_it_is_written(one, other):
    assert new(one, other) == []
    assert new(other, one) == []


@pytest.mark.parametrize(
    ("original", "draft", "added"),
    [
        ("It takes 30 seconds.", "It takes 40 seconds.", "40"),
        ("It takes 30 seconds.", "It takes 30 minutes.", "30"),
        ("It holds 2.5 million.", "It holds 2.5 billion.", "2.5 billion"),
        ("It holds 1,200.", "It holds 200.", "200"),
        ("We keep copies.", "We keep three copies.", "three"),
        ("We keep three replicas.", "We keep one replica.", "one"),
        ("Use version 1.2.3.", "Use version 1.2.4.", "1.2.4"),
        ("Use Python 3.10.", "Use Python 3.1.", "3.1"),
        ("Use SHA-256.", "Use SHA-512.", "512"),
        ("It opens in May.", "It opens 5 stores.", "5"),
        ("Set it to 30.", "Set it to `60`.", "`60`"),
        ("1. Open it.\n2. Save it.", "Open it and save it to 2 disks.", "2"),
        ("- Open it.\n- Save it.", "Open it and save it two times.", "two"),
        ("保留三十天。", "保留六十天。", "六十"),
        ("保留三个副本。", "保留一个副本。", "一"),
        ("速度更快。", "速度快三倍。", "三"),
        ("成本下降。", "成本下降百分之五。", "百分之五"),
        ("支持 3 万行。", "支持 3 亿行。", "3 亿"),
    ],
)
def test_a_changed_or_added_number_is_new(original, draft, added):
    assert new(original, draft) == [added]


@pytest.mark.parametrize(
    "draft",
    [
        "1. Open it.\n2. Save it.",
        "## 2. Save it\n\n### 2.1 Save it again",
        "**Step 4:** Save it.",
        "(3) Save it.",
        "First, pick the one that no one uses. Second, save it.",
        "这是一个例子，有一些十分常见的第三方问题，万一出错，千万不要一一重试。",
        "一、打开\n\n第四步：保存",
    ],
)
def test_list_numbers_and_idioms_are_no_numbers(draft):
    assert new("Open it and save it.", draft) == []


def test_counting_the_items_of_a_list_adds_nothing():
    assert new("- red\n- green\n- blue", "There are three colours.") == []
    assert new("- red\n- green\n- blue", "There are four colours.") == ["four"]


def test_a_tokenised_and_lower_cased_original_still_holds_its_facts():
    original = "the united nations paid o'brien $ 235 , 000 , or 3. 5 % ."
    assert new(original, "So the UN paid O'Brien $235,000, or 3.5%.") == []


def test_facts_in_the_originals_code_or_in_the_context_are_known():
    original = "```yaml\nport: 6379\nstore: redis\n```"
    draft = "It reaches Redis on port 6379 within 5 seconds."
    assert new(original, draft) == ["5"]
    assert new(original, draft, "The limit is five seconds.") == []


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Okafor", "Okafor's"),
        ("Müller", "Muller"),
        ("Mohammed", "Mohamed"),
        ("McDonald", "MacDonald"),
        ("COVID", "COVID-19"),
        ("Italy", "Italian"),
        ("China", "Chinese"),
        ("France", "French"),
        ("the U.S.", "America"),
        ("the United States", "the US"),
        ("the World Health Organization", "the WHO"),
        ("the Bank of England", "the BoE"),
        ("Calif.", "California"),
        ("WiFi", "Wi-Fi"),
        ("APIs", "an API"),
    ],
)
def test_a_name_is_the_same_in_its_other_forms(one, other):
    assert new(f"We saw {one}.", f"We saw {other}.") == []
    assert new(f"We saw {other}.", f"We saw {one}.") == []


@pytest.mark.parametrize(
    ("draft", "added"),
    [
        ("It goes to Apache Kafka.", "Apache Kafka"),
        ("It goes to Iraq.", "Iraq"),
        ("It goes to Zambia.", "Zambia"),
        ("It goes to Dr. Okafor.", "Okafor"),
        ("## Send data to Kafka", "Kafka"),
        ("It goes to S3.", "S3"),
        ("PostgreSQL holds it.", "PostgreSQL"),
        ("Kafka 负责转发。", "Kafka"),
    ],
)
def test_another_name_is_new(draft, added):
    assert new("It goes to Iran or Gambia.", draft) == [added]


@pytest.mark.parametrize(
    "draft",
    [
        "Afterwards it stops. Nothing remains: Everything goes.",
        "## Getting Started With Backups",
        "- **Quick Setup:** Nothing else is needed.",
        'It says "Please wait" and I do.',
        "| Setting | Meaning |\n|---|---|\n| Size | Large |",
    ],
)
def test_a_capital_that_convention_asks_for_is_no_name(draft):
    assert new("It stops.", draft) == []


def test_a_link_is_new_unless_the_original_gives_its_address():
    original = "See <https://Example.com/a/#top> and `curl https://example.com/b`."
    draft = "[a](https://example.com/a), [b](https://example.com/b), [up](#up), [c](c.md)"
    (added,) = new(original, draft)
    assert "c.md" in added


def test_only_the_listed_facts_are_compared():
    draft = "It sends 3 events to [Kafka](k.md)."
    assert new("It sends events.", draft, facts=["numbers"]) == ["3"]
    assert new("It sends events.", draft, facts=["names"]) == ["Kafka"]


PIECES = ["1", "20", ".", ",", " ", "\n", "-", "`", "one", "million", "point", "May", "Ab", "US"]


@given(st.lists(st.sampled_from([*PIECES, *"一两十万亿点个第成"]), max_size=25).map("".join))
def test_a_text_adds_nothing_to_itself(text):
    assert new(text, text) == []


@pytest.mark.parametrize(
    ("original", "draft", "is_new"),
    [
        ("Use the CLI or the console.", "You have two options.", False),
        ("Use the CLI. Alternatively, call us.", "There are 2 ways.", False),
        ("It reads CSV, JSON and XML.", "It has three readers: CSV, JSON and XML.", False),
        ("支持邮件、短信和电话通知。", "支持三种通知方式。", False),
        ("| Plan |\n|---|\n| Free |\n| Team |", "There are two plans.", False),
        ("## Plans\n\n### Free\n\n### Team\n\n## Help", "There are two plans.", False),
        ("- Plans\n  - Free\n  - Team", "There are two plans.", False),
        ("Use the CLI or the console.", "You have three options.", True),
        ("It stores and indexes files.", "It stores and indexes files on two servers.", True),
    ],
)
def test_a_count_of_what_the_original_lists_is_no_fact(original, draft, is_new):
    verdict = check(draft, rule("new-facts", facts=["numbers"]), original=original)
    assert bool(verdict.findings) == is_new


@pytest.mark.parametrize(
    "waiver",
    [
        "<!-- vale off -->",
        "{/* ledger: ignore[a] why */}",
        "<!-- Vale A.B = NO -->",
        "<!-- ledger:  off[a] why -->",
        "<!-- ledger:\n  off[a] why -->",
        "<!-- ledger: off[a] see Help > About -->",
        "{  /* ledger: off[a] why */  }",
    ],
)
def test_a_draft_may_keep_a_waiver_and_add_none(waiver):
    page = f"{waiver}\n\nText.\n\n"
    assert (
        new("Text.", page, facts=["waivers"]) == new(page, page * 2, facts=["waivers"]) == [waiver]
    )
    assert (
        new(page, page, facts=["waivers"]) == new("Text.", f"`{waiver}`", facts=["waivers"]) == []
    )


def test_a_long_reason_does_not_hide_a_new_waiver():
    assert new("Text.", f"<!-- ledger: off[a] {'why ' * 100}-->\n\nText.", facts=["waivers"])


def test_a_tick_may_become_a_word():
    table = "| 渠道 | 图片 | 说明 |\n|-|-|-|\n| 邮件 | ✅ | 加密 |"
    assert new(table, table.replace("✅", "Yes")) == []


def test_the_english_half_of_a_heading_opens_with_a_capital():
    assert new("## 版本说明 / Version history", "## 版本说明 / Release notes") == []
