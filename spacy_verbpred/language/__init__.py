"""What the components know of English, and their one view of a parse."""
