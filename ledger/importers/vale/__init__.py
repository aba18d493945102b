"""Vale's styles as a `rules.yaml`."""

from ledger.importers.vale.style import Import, Remark, import_style

__all__ = ["Import", "Remark", "import_style"]
