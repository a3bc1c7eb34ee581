"""Compares what a release gave with what today gives."""


def as_far_as(today, released):
    """Today's answer without the fields that have been added since the release."""
    if isinstance(released, dict) and isinstance(today, dict):
        return {name: as_far_as(today[name], released[name]) for name in released if name in today}
    if isinstance(released, list) and isinstance(today, list) and len(today) == len(released):
        return list(map(as_far_as, today, released))
    return today
