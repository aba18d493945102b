import json

from hypothesis import given
from hypothesis import strategies as st

from ledger.engine.base.spans import SourceText
from ledger.loader.json_values import read_json
from ledger.loader.values import LIST, MAPPING

TEXTS = st.text('a"\\/*{]:, é\n', max_size=6)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=8,
)


def from_spans(value):
    if value.kind == LIST:
        return [from_spans(part) for part in value.parts.values()]
    if value.kind == MAPPING:
        return {json.loads(part.key.text): from_spans(part) for part in value.parts.values()}
    return json.loads(value.span.text)


@given(VALUES, st.sampled_from([None, 2]), st.booleans())
def test_every_value_and_key_stands_at_its_span(value, indent, comments):
    text = json.dumps(value, indent=indent) + (" // a /* b" if comments else "")
    assert from_spans(read_json(SourceText("a", text), comments=comments).root) == value


@given(st.text('[]{}",:1a\\/* \n', max_size=12), st.booleans())
def test_any_text_gives_a_value_or_a_fault(text, comments):
    root, fault = read_json(SourceText("a", text), comments=comments)
    assert (root is None) != (fault is None)
