"""A sheet that the GM lays out: a table whose rows are its headings and fields, in order."""
