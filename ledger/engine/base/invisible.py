"""Characters that take no room, each set as the inside of a pattern's class."""

#: The soft hyphen, zero-width spaces and joiners, direction marks and tags.
FORMAT_MARKS = "\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff\U000e0000-\U000e007f"
#: The two format marks that emoji, and scripts such as Persian, need.
JOINERS = "\u200c\u200d"
#: Whatever could split a word without a trace: variation selectors too.
INVISIBLE = f"{FORMAT_MARKS}\u034f\ufe00-\ufe0f\U000e0100-\U000e01ef"
