from django.urls import path

from campaigns.sessions import views

urlpatterns = [
    path("", views.sessions, name="sessions"),
    path("bar/", views.bar, name="session_bar"),
    path("start/", views.start, name="session_start"),
    path("end/", views.end, name="session_end"),
    path("<slug:uid>/", views.session, name="session"),
    path("<slug:uid>/after/<slug:after>/", views.log_after, name="session_log"),
    path("<slug:uid>/log.txt", views.download, {"ending": "txt"}, name="session_text"),
    path("<slug:uid>/log.csv", views.download, {"ending": "csv"}, name="session_csv"),
    path("<slug:uid>/edit/", views.edit, name="session_edit"),
    path("<slug:uid>/resume/", views.resume, name="session_resume"),
]
