"""Character creation, from six rolls of the dice to mustering out."""
