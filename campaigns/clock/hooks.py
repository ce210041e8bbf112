from campaigns.log.journal import Journal
from foundation.registry import Hook
from rules.clock import ClockFace

# It is given the face as it was, and whether the GM wants dates to stay as they are written.
CALENDAR_CHANGED: Hook[[Journal, ClockFace, bool]] = Hook()
