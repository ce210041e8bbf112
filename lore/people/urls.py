from django.urls import path

from lore.people import views

urlpatterns = [
    path("looks/<slug:uid>/undo/", views.undo, name="page_facts_undo"),
    path("<slug:uid>/facts/", views.facts, name="page_facts"),
    path("<slug:uid>/facts/remove-picture/", views.remove_picture, name="page_picture_remove"),
    path("<slug:uid>/facts/<slug:verb>/", views.rule, name="page_facts_ruling"),
]
