"""The server: routes over games and pages, with no rule in them."""
