"""The optional compiled build. `lower` rewrites a copy of the source into forms that mypyc makes fast."""
