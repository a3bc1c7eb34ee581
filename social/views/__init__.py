"""The pages and forms for friends, challenges and rooms."""
