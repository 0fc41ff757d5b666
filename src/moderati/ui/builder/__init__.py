"""The force builder's page."""
