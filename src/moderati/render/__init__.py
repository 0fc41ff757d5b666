"""Maps, sheets, reports and pages."""
