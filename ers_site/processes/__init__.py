"""What `ers serve`, `ers worker` and `ers beat` are made of."""
