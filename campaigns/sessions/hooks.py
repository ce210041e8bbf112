from campaigns.core.sessions import GameSession
from campaigns.log.journal import Journal
from foundation.registry import Hook

# Runs when a new session starts, but not when one is resumed.
SESSION_STARTED: Hook[[Journal, GameSession]] = Hook()
SESSION_LIVE: Hook[[Journal]] = Hook()  # It has been started or resumed.
PREVIOUSLY_ASKED: Hook[[Journal, GameSession]] = Hook()  # with the session before the one that is starting
