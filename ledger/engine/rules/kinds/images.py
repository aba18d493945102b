"""`images`: the text shows images that nobody has looked at yet. They make one finding."""

from collections.abc import Iterator, Sequence
from re import IGNORECASE, search

from ...base.contract import Needs
from ...base.findings import Related
from ...base.terminal import clipped
from ..facts.addresses import canonical
from .kind import RuleKind
from .subject import Hit, Subject


class Images(RuleKind):
    except_: Sequence[str] = ()

    needs = Needs.NOTHING

    def hits(self, subject: Subject) -> Iterator[Hit]:
        earlier = subject.original.images if Needs.ORIGINAL in subject.inputs else []
        seen, new = {canonical(image.value) for image in earlier}, []
        for image in subject.draft.images:
            is_spared = any(search(pattern, image.value, IGNORECASE) for pattern in self.except_)
            if not is_spared and canonical(image.value) not in seen:
                seen.add(canonical(image.value))
                new.append(image)
        if new:
            names = ", ".join(clipped(image.value, 200) for image in new)
            yield Hit(
                new[0].span,
                names,
                related=tuple(Related(image.span, "and this one") for image in new[1:]),
                values={"count": str(len(new))},
                detail=names,
            )
