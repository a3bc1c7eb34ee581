"""The rules of Slap, with no Django, clock or I/O."""
