"""What builds the book: Sphinx extensions and the `book` command."""
