"""What other apps' pages show of playing alone."""
