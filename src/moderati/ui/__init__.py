"""Pages: functions from what a viewer may see to HTML. They need no web framework."""
