"""The calendar's dated events. They are occasions in the code, where an event is a row of the log."""
