"""What a character does in play."""
