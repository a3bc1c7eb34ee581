"""The operator's pages: the Django admin."""
