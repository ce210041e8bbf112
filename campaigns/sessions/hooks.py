from campaigns.core.sessions import GameSession
from campaigns.log.journal import Journal
from foundation.registry import Hook

# A new session, and not one that is resumed.
SESSION_STARTED: Hook[[Journal, GameSession]] = Hook()
