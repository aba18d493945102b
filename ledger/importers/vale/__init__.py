"""Vale's styles as a rules file, and a whole `.vale.ini` as that and a project file."""

from ledger.importers.vale.setup import Setup, import_setup
from ledger.importers.vale.styles import Conversion, import_style

__all__ = ["Conversion", "Setup", "import_setup", "import_style"]
