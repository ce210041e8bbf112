from django.urls import path

from lore.relations import views, web_views

urlpatterns = [
    path("relations/", web_views.of_the_campaign, name="relations"),
    path("relations/steps/<slug:uid>/undo/", views.retrace, {"back": True}, name="fact_undo"),
    path("relations/steps/<slug:uid>/redo/", views.retrace, {"back": False}, name="fact_redo"),
    path("relations/<slug:uid>/", views.edit, name="fact"),
    path("relations/<slug:uid>/tell/", views.set_secret, {"secret": False}, name="fact_reveal"),
    path("relations/<slug:uid>/hide/", views.set_secret, {"secret": True}, name="fact_hide"),
    path("relations/<slug:uid>/remove/", views.remove, name="fact_remove"),
    path("<slug:uid>/relations/", web_views.around, name="page_relations"),
    path("<slug:uid>/relations/new/", views.add, name="fact_new"),
    path("<slug:uid>/relations/matches/", views.matches, name="fact_matches"),
]
