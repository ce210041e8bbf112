"""A GM's own random tables: what they hold, and how they are rolled and read. See docs/running/random-tables.md."""
