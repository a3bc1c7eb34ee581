"""Replays: the file format, storage, verification, analysis and playback."""
