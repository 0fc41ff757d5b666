"""`moderati simulate`: bots play many battles, and the results are added up."""

from moderati.cli.jobs import Games, Series
from moderati.cli.options import AsJson
from moderati.cli.output import check_writable, print_json
from moderati.cli.scenario import Bots, Scenario
from moderati.cli.tallies import show_tally
from moderati.lab.tally import Tally


def simulate(scenario: Scenario, bots: Bots, *, games: Games = 100, series: Series, as_json: AsJson = False) -> None:
    """Have bots play many battles, to see who wins.

    It also shows by how much, and which units earn their points.

    Examples:
      moderati simulate --blue axiom --green household --games 200
      moderati simulate --mission precipice --out results.csv
    """
    check_writable(series.out, reading=scenario.files_read)
    tally = series.play(Tally(series.job(scenario, bots)), games)
    if as_json:
        print_json(tally.as_json())
    else:
        show_tally(tally, written=[series.out])
