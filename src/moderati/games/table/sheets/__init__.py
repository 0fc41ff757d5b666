"""Sheets: players enter what changed, and the rules run in full on that.

A sheet is a step whose task holds a draft. As the rules ask, the step answers from the draft, and a person is asked
only what the draft does not cover. Each tap revises the draft, and the step runs again from its start.
"""
