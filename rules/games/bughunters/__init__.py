"""BUGHUNTERS, played with the Mythus Prime rules."""
