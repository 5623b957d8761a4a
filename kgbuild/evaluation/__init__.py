"""Scoring extractions against labelled sentences and public benchmarks."""
