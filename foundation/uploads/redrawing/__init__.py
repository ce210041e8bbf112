"""The program that decodes and encodes pictures, in a process of its own. `campaigns.uploads.workers` runs it."""
