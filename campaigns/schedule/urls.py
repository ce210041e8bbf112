from django.urls import include, path

from campaigns.schedule import personal_views, poll_views, views

in_campaign = [
    path("", views.coming, name="evenings"),
    path("next/", views.upcoming, name="evening_next"),
    path("new/", views.new, name="evening_new"),
    path("polls/new/", poll_views.new, name="poll_new"),
    path("polls/<slug:uid>/", poll_views.edit, name="poll_edit"),
    path("polls/<slug:uid>/withdraw/", poll_views.withdraw, name="poll_withdraw"),
    path("polls/<slug:uid>/reopen/", poll_views.reopen, name="poll_reopen"),
    path("proposals/<slug:uid>/vote/", poll_views.vote, name="poll_vote"),
    path("proposals/<slug:uid>/choose/", poll_views.choose, name="poll_choose"),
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
