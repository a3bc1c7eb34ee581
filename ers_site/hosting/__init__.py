"""What an operator controls: the site's pages, who may enter, its settings, backups and clean-up."""
