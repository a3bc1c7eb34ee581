"""The WebSocket consumers, with their protocol, authentication, limits and latency probes."""
