"""The site: it assembles the game, the accounts and their servers into one product."""

VERSION = "0.2.0"
