"""The two ways in which a replay's claim is put to the test."""

import json

import msgspec


class DoesNotHold(ValueError):
    """A replay that the rules disagree with. The message names the first event that is wrong."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise DoesNotHold(otherwise)


def agree(what: str, claimed: object, worked_out: object) -> None:
    """Of two structs of one kind, the first field that differs is named."""
    if claimed == worked_out:
        return
    if isinstance(claimed, msgspec.Struct):
        for field in claimed.__struct_fields__:
            agree(f"{what}'s `{field}`", getattr(claimed, field), getattr(worked_out, field))
    raise DoesNotHold(f"{what} is {_shown(claimed)} in the file, but should be {_shown(worked_out)}")


def _shown(value: object) -> str:
    return json.dumps(msgspec.to_builtins(value))[:600]
