"""Comparing today's answers with those that an earlier release gave."""


def losses(then, now, path=""):
    """Where `now` changes or drops what `then` holds. It may add fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        for name, value in then.items():
            here = f"{path}/{name}"
            yield from losses(value, now[name], here) if name in now else [here]
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from losses(*pair, f"{path}/{index}")
    elif (type(then), then) != (type(now), now):
        yield path
