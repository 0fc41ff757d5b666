"""The static site, in which the whole app runs in a phone's browser. docs/programmers/site.md explains it."""
