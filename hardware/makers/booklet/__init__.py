"""The booklet for the morning's build. `book` puts its pages in order."""
