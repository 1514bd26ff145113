"""What is kept: records on Docs, table files, and saved components."""
