from campaigns.models import Campaign
from tests.access.routes import MEMBERS, Route


def in_a_game_with_calculators(cast):
    Campaign.objects.filter(pk=cast.campaign.pk).update(game_slug="underground")
    return {"calculator_slug": "convert"}


ROUTES = [Route("calculator", MEMBERS, parameters=in_a_game_with_calculators)]
