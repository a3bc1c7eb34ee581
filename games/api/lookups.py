"""The kinds of value that an address can name."""

from typing import Annotated

from pydantic import Field

Name = Annotated[str, Field(max_length=100)]
Number = Annotated[int, Field(ge=0, lt=2**31)]
