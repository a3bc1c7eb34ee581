"""Live play: tables in the store, with the sockets and timers that drive them."""
