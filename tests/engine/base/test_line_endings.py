import random

from ledger.engine.base.line_endings import FlatText, with_line_feeds


def texts():
    chance = random.Random(1)
    return ("".join(chance.choices(["a", "文", "\n", "\r", "\r\n"], k=8)) for _ in range(100))


def test_every_stretch_of_a_flat_text_leads_to_the_same_words_and_back():
    for source in texts():
        flat = FlatText(source)
        assert "\r" not in flat.text
        for end in range(len(flat.text) + 1):
            for start in range(end + 1):
                extent = flat.to_source(start, end)
                assert FlatText(source[slice(*extent)]).text == flat.text[start:end]
                assert flat.from_source(*extent) == (start, end)


def test_line_feeds_keep_every_offset_and_every_line():
    for source in texts():
        text = with_line_feeds(source)
        assert len(text) == len(source)
        assert [line.rstrip(" ") for line in text.splitlines()] == source.splitlines()
