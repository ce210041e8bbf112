from django.urls import path

from foundation.jobs import views

urlpatterns = [
    path("<slug:uid>/", views.progress, name="job"),
    path("<slug:uid>/download/", views.download, name="job_download"),
]
