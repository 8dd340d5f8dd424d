"""The routes that need no key and no database, a module for each game."""
