"""The programs that make the booklet, the diagrams, the parts lists and the case's files."""
