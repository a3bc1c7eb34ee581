"""The scripts that the tutorial and the drill are played from."""
