"""Calendars give names to day numbers. Day 1 is the first day of the year 1, and the numbers go on below it."""
