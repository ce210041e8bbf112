"""The program that decodes and encodes pictures, in a process of its own. `foundation.uploads.workers` runs it."""
