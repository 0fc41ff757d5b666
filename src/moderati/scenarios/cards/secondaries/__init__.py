"""The Secondary Objectives."""
