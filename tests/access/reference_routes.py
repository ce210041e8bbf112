from tests.access.routes import ANYONE, MEMBERS, Route

ROUTES = [
    Route("rules", ANYONE),
    Route("game_rules", ANYONE, parameters=lambda cast: {"game_slug": cast.campaign.game_slug}),
    Route("campaign_rules", MEMBERS),
]
