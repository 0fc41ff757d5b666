"""What the optional rules share."""

from moderati.engine.effects import Effect


class OptionalRule(Effect):
    """A rule that both players agree to. Each is switched on by itself."""

    kind = "option"
    turn = 55
