"""What several methods use, or training uses too."""
