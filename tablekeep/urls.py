from django.urls import include, path

from campaigns.stream.views import regions
from tablekeep.health import healthz
from tablekeep.hosting import proxies
from tablekeep.installing import manifest

handler400 = "tablekeep.failures.bad_request"
handler500 = "tablekeep.failures.server_error"

urlpatterns = [
    path("c/<slug:slug>/", include("play.urls")),  # Patterns are tried in order, and these are asked for most.
    path("healthz", healthz, name="healthz"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("", include("play.display.urls")),
    path("", include("campaigns.accounts.urls")),
    path("accounts/tokens/", include("campaigns.tokens.urls")),
    path("api/v1/", include("tablekeep.api.urls")),
    path("", include("campaigns.lifecycle.urls")),
    path("c/<slug:slug>/settings/webhook/", include("tablekeep.webhooks.urls")),
    path("c/<slug:slug>/members/", include("campaigns.members.urls")),
    path("c/<slug:slug>/", include("lore.front_page.urls")),
    path("c/<slug:slug>/", include("lore.recaps.urls")),
    path("c/<slug:slug>/calendar/", include("lore.occasions.urls")),
    path("c/<slug:slug>/timeline/", include("lore.timeline.urls")),
    path("c/<slug:slug>/sessions/", include("campaigns.sessions.urls")),
    path("", include("tablekeep.archive.urls")),
    path("site/stream-report/", proxies.report, name="stream_report"),
    path("site/backups/", include("tablekeep.backups.urls")),
    path("accounts/", include("tablekeep.personal.urls")),
    path("jobs/", include("foundation.jobs.urls")),
    path("", include("campaigns.schedule.urls")),
    path("c/<slug:slug>/wiki/markdown/", include("lore.vaults.urls")),
    path("c/<slug:slug>/wiki/", include("lore.appearances.urls")),
    path("c/<slug:slug>/wiki/", include("lore.places.urls")),
    path("c/<slug:slug>/wiki/", include("lore.relations.urls")),
    path("c/<slug:slug>/wiki/", include("lore.wiki.urls")),
    path("c/<slug:slug>/wiki/", include("lore.people.urls")),
    path("rules/", include("rules.reference.urls")),
    path("c/<slug:slug>/rules/", include("campaigns.houserules.urls")),
    path("c/<slug:slug>/rules/layout/", include("characters.layouts.urls")),
    path("c/<slug:slug>/clues/", include("lore.clues.urls")),
    path("c/<slug:slug>/objectives/", include("lore.objectives.urls")),
    path("c/<slug:slug>/progress-clocks/", include("lore.progress_clocks.urls")),
    path("c/<slug:slug>/search/", include("lore.search.urls")),
    path("c/<slug:slug>/regions/", regions, name="regions"),
    path("c/<slug:slug>/log/", include("campaigns.log.urls")),
    path("c/<slug:slug>/characters/", include("characters.wizard.urls")),
    path("c/<slug:slug>/characters/", include("characters.urls")),
]
