from collections.abc import Sequence

from campaigns.log.events import Appearance, EventBody, Way


class SceneOpened(EventBody, frozen=True):
    """A map was shown. It is for GMs alone, as a scene's name is."""

    kind = "scene_opened"
    has_appearances = True

    name: str

    def appearances(self) -> Sequence[Appearance]:
        return [Appearance(Way.SHOWN, self.name)]
