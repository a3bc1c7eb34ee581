"""Tables in the store: commits, fan-out and timers. Django code reaches them through `facade`."""
