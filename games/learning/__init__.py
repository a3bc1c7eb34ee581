"""The script that the tutorial is played from."""
