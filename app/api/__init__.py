"""The HTTP layer: parse, call, answer."""
