from django.urls import path

from campaigns.worlds import views

urlpatterns = [
    path("", views.overview, name="world"),
    path("copy/", views.copy, name="world_copy"),
    path("samples/", views.samples, name="world_samples"),
    path("parts/<slug:part>/", views.part, name="world_part"),
    path("tables/<slug:table>/", views.entry, name="world_entry"),
]
