"""Any other game, on a sheet that the GM lays out."""
