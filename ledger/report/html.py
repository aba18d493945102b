"""One self-contained page from a template in `pages/`. Every value is escaped."""

from jinja2 import Environment, PackageLoader, StrictUndefined


def render_page(name: str, /, **values: object) -> str:
    environment = Environment(
        loader=PackageLoader("ledger.report", "pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["percent"] = lambda share: f"{share:.0%}"
    environment.filters["thousands"] = lambda number: f"{number:,.0f}"
    return environment.get_template(f"{name}.html").render(values)
