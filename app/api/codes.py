"""The codes that a problem can carry. A test holds this list to the source and to the manual."""

PROBLEM_CODES = ("invalid_request",)
