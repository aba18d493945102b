"""`samples/`: pages in the voice that a family wants, cut into passages."""

from collections.abc import Iterator

from ledger.engine.base.errors import Refusal
from ledger.engine.base.files import DOCUMENT_SUFFIXES
from ledger.engine.base.spans import Span
from ledger.engine.markdown import Document, read
from ledger.loader.loading import Loading
from ledger.model.files import Source

MAX_BYTES = 2 * 2**20
#: In bytes, by which English and Chinese say about as much.
_SHORTEST, _LONGEST = 60, 900


def read_samples(source: Source, loading: Loading) -> tuple[str, ...]:
    """The passages of every page in the source's own `samples/`."""
    files = [
        file
        for path, file in source.files.items()
        if path.startswith("samples/") and path.lower().endswith(DOCUMENT_SUFFIXES)
    ]
    if sum(len(file.data) for file in files) > MAX_BYTES:
        message = f"the samples are over the limit of {MAX_BYTES // 2**20} MB"
        loading.fault("unreadable", Span(source.path_of("samples")), message, "keep the best pages")
        return ()
    passages: list[str] = []
    for text in filter(None, map(loading.decode, files)):
        try:
            passages += _passages(read(text))
        except Refusal as refusal:
            loading.fault("unreadable", Span(text.path), refusal.message, refusal.help)
    return tuple(dict.fromkeys(passages))


def _passages(page: Document) -> Iterator[str]:
    """Runs of paragraphs and list items, as they are typed. None crosses a heading."""
    for section in page.sections:
        runs: list[list[str]] = [[]]
        for block in section.blocks:
            if block.kind in ("paragraph", "item", "html"):
                span = page.span(block.start, block.end)
                is_markdown = block.kind != "html" and "<" not in span.before
                typed = span.before + span.text + span.after if is_markdown else span.text
                text = " ".join(typed.split())
                if runs[-1] and len("".join([*runs[-1], text]).encode()) > _LONGEST:
                    runs.append([])
                runs[-1].append(text.encode()[: 2 * _LONGEST].decode(errors="ignore"))
        passages = ("\n\n".join(run) for run in runs)
        yield from (passage for passage in passages if len(passage.encode()) >= _SHORTEST)
