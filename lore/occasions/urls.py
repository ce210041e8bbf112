from django.urls import path

from lore.occasions import views

urlpatterns = [
    path("", views.month, name="month"),
    path("events/new/", views.add, name="occasion_new"),
    path("events/pages/", views.pages, name="occasion_pages"),
    path("edits/<slug:uid>/undo/", views.undo_edit, name="occasion_undo"),
    path("events/<slug:uid>/", views.show, name="occasion"),
    path("events/<slug:uid>/edit/", views.edit, name="occasion_edit"),
    path("events/<slug:uid>/delete/", views.delete, name="occasion_delete"),
]
