"""People at a table."""

from game.model.inputs import Challenge, Nominate, Pass
from game.model.requests import AskActivate, AskChallenge, AskNominate, Draw, Roll
from game.model.table import Done


def any_input(table, rng):
    match ask := table.state.awaiting:
        case AskNominate():
            return Nominate(tuple(rng.sample(ask.ready, rng.randint(1, ask.most))))
        case AskActivate():
            return rng.choice([*ask.options, *[Pass()] * ask.may_stop])
        case AskChallenge():
            return rng.choice([Challenge(), Pass()])
        case Roll() | Draw():
            return table.chance(ask)
    return Done()
