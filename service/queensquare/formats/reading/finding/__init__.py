"""From rows of numbers, blanks and marks to squares. No step here knows of any format."""
