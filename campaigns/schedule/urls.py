from django.urls import include, path

from campaigns.schedule import personal_views, views

in_campaign = [
    path("", views.coming, name="evenings"),
    path("next/", views.upcoming, name="evening_next"),
    path("new/", views.new, name="evening_new"),
    path("series/<slug:uid>/", views.edit_series, name="series_edit"),
    path("series/<slug:uid>/end/", views.end_series, name="series_end"),
    path("<slug:uid>/", views.edit, name="evening_edit"),
    path("<slug:uid>/cancel/", views.cancel, {"cancelled": True}, name="evening_cancel"),
    path("<slug:uid>/restore/", views.cancel, {"cancelled": False}, name="evening_restore"),
    path("<slug:uid>/answer/", views.answer, name="evening_answer"),
]

urlpatterns = [
    path("c/<slug:slug>/schedule/", include(in_campaign)),
    path("accounts/calendar/", personal_views.calendar, name="calendar"),
    path("accounts/calendar/renew/", personal_views.set_feed, {"on": True}, name="calendar_renew"),
    path("accounts/calendar/revoke/", personal_views.set_feed, {"on": False}, name="calendar_revoke"),
    path("calendar/<slug:token>.ics", personal_views.feed, name="calendar_feed"),
]
