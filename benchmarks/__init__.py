"""Measurements beside peer libraries. None of them is a test."""
