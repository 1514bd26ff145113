"""From a user's file to a written one, a shard at a time. Only the process that parses imports spaCy."""
