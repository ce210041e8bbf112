from django.urls import path

from characters.layouts import views

urlpatterns = [
    path("", views.editor, name="layout"),
    path("preview/", views.preview, name="layout_preview"),
    path("save/", views.save, name="layout_save"),
    path("initiative/", views.initiative, name="layout_initiative"),
    path("start-again/", views.start_again, name="layout_start_again"),
    path("fields/<slug:field>/move/", views.move, name="layout_move"),
    path("fields/<slug:field>/remove/", views.remove, name="layout_remove"),
]
