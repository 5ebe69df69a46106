"""Scoring against labelled corpora, and the readers of those corpora."""
