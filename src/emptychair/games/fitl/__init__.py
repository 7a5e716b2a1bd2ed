"""Fire in the Lake, 2nd edition. Numbers in comments, such as 3.3.2, are rulebook sections."""
