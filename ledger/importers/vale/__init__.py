"""Vale's styles as a rules file, and a whole `.vale.ini` as that and a project file."""

from ledger.importers.vale.setup import Setup, import_setup
from ledger.importers.vale.styles import Import, import_style

__all__ = ["Import", "Setup", "import_setup", "import_style"]
