from campaigns.core.sessions import GameSession
from campaigns.log.journal import Journal
from foundation.registry import Hook

# Runs when a new session starts, but not when one is resumed.
SESSION_STARTED: Hook[[Journal, GameSession]] = Hook()
