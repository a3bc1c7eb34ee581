#!/usr/bin/env python
"""The `ers` command, under the name that Django programmers look for."""

from ers_site.cli import main

if __name__ == "__main__":
    main()
