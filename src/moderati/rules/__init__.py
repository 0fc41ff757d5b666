"""The core rules, a file per chapter. They name no card and read no position."""
