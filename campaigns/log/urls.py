from django.urls import path

from campaigns.log import views

urlpatterns = [
    path("before/<slug:uid>/", views.older, name="log_older"),
    path("after/<slug:uid>/", views.newer, name="log_newer"),
    path("at/<slug:uid>/", views.at, name="log_at"),
    path("<slug:uid>/", views.entry, name="log_entry"),
    path("<slug:uid>/reveal/", views.reveal, name="log_reveal"),
]
