"""Every setting, gathered from one module for each subject."""

# A later module may override an earlier one, so the order is not alphabetical.
# ruff: noqa: F403, I001
from .core import *
from .logs import *
from .network import *
from .storage import *
from .tasks import *
from .auth import *
from .limits import *
from .play import *
