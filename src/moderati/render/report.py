"""A battle report: one HTML file that needs nothing else, with a map for each round."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from moderati import __version__
from moderati.engine.table import SIDES
from moderati.render import map_key
from moderati.render.battle_map import battle_map
from moderati.render.chronicle import Chronicle, armament, unit_type
from moderati.render.drawing import Drawing, to_svg
from moderati.render.map_pieces import condition
from moderati.render.palette import DARK, LIGHT, css_variables
from moderati.render.words import RECONSTRUCTED, printable
from moderati.scenarios import reference


def battle_report(chronicle: Chronicle) -> str:
    chapters = chronicle.chapters()
    earlier = [{}, *(chapter.state.table.poses for chapter in chapters[:-1])]
    maps = [battle_map(chapter.state, earlier=poses) for chapter, poses in zip(chapters, earlier, strict=True)]
    pages = Environment(
        loader=PackageLoader("moderati.render", "report_page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    pages.filters.update(svg=_svg, condition=condition, armament=armament, unit_type=unit_type)
    return pages.get_template("report.html").render(
        light=Markup(css_variables(LIGHT)),
        dark=Markup(css_variables(DARK)),
        sides=SIDES,
        kinds=reference.KINDS,
        reconstructed=RECONSTRUCTED,
        version=__version__,
        battle=chronicle,
        state=chronicle.state,
        origin=chronicle.origin,
        rounds=list(zip(chapters, chronicle.chapters(verbose=True), maps, strict=True)),
        key=[*map_key.table_key(chapter.state.table for chapter in chapters), *map_key.unit_key()],
    )


def _svg(drawing: Drawing) -> Markup:
    return Markup(to_svg(drawing, themed=True))
