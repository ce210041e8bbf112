from tests.access.routes import GMS, Route

ROUTES = [Route("view_as", GMS, data=lambda cast: {"page": cast.character.get_absolute_url()})]
