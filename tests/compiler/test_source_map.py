import random

import pytest

from ledger.compiler import compile_family
from ledger.loader.family import load_family
from ledger.model.files import Source
from tests.support import FAMILY

WRITER = "roles/writer/SKILL.md.j2"
HEAD = '---\n# kept\ndescription: "Write for {{ tier.name }}."\nlicense: MIT\n---\n'
PARTS = [
    "a L\n",
    "  {% if true %}\n  b L\n  {% else %}\nc\n  {% endif %}\n",
    "{% for n in [1, 2] -%}\n  d L {{- n }}\n{% endfor %}",
    "{% raw %}{{ e L }}{% endraw %}\n",
    "{# f #}\n",
    "{% macro g(x) %}g L {{ x }} {{ caller() }}{% endmacro %}{% call g(1) %}h L{% endcall %}\n",
    "{% set i %}i L{% endset %}{{ i }}\n",
    '{% include "blocks/facts.md" %}',
    "{{ 'C' }} {% filter upper %}c{% endfilter %}\n",
]


def built(template, block="In a block L.\n"):
    files = FAMILY | {WRITER: template, "blocks/facts.md": block}
    family, _ = load_family(Source.of({name: text.encode() for name, text in files.items()}))
    packages, faults = compile_family(family, with_engine=False)
    assert not faults
    package = next(package for package in packages if package.role.id == "writer")
    return package.skill_text, package.source_maps["SKILL.md"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_literal_text_maps_to_the_same_text_and_computed_text_to_none(newline):
    rng = random.Random(1)
    for _ in range(10):
        template = HEAD + "".join(rng.choices(PARTS, k=8))
        text, source_map = built(template.replace("\n", newline))
        assert source_map.text == text
        for at in range(text.index("\n---\n") + 5, len(text)):
            span = source_map.literal(at, at + 1)
            assert (span is None) == (text[at] in "C12")
            assert span is None or span.text.replace("\r\n", "\n") == text[at]


def test_the_same_words_in_two_places_map_each_to_its_own():
    text, source_map = built(HEAD + '{% if false %}L{% endif %}L\n{% include "blocks/facts.md" %}')
    spans = [source_map.literal(at, at + 1) for at, c in enumerate(text) if c == "L"]
    assert list(map(str, spans)) == [f"source/{WRITER}:6:27", "source/blocks/facts.md:1:12"]


def test_a_rendered_field_is_computed_from_its_value_and_the_others_are_literal():
    text, source_map = built(HEAD)
    rendered, kept = text.index("Write"), text.index("MIT")
    assert source_map.literal(rendered, rendered + 5) is None
    assert source_map.computed_from(rendered, rendered + 5).text == '"Write for {{ tier.name }}."'
    assert str(source_map.literal(kept, kept + 3)) == f"source/{WRITER}:4:10"
