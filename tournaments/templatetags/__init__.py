"""The template tags through which other pages show tournaments."""
