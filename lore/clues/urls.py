from django.urls import path

from lore.clues import views

urlpatterns = [
    path("", views.known, name="clues"),
    path("passages/", views.passages, name="clues_passages"),
    path("add/", views.add, name="clues_add"),
    path("<slug:uid>/", views.clue, name="clue"),
    path("<slug:uid>/edit/", views.edit, name="clue_edit"),
    path("<slug:uid>/tick/", views.tick, name="clue_tick"),
    path("<slug:uid>/reveal/", views.reveal, name="clue_reveal"),
    path("<slug:uid>/pass-on/", views.pass_on, name="clue_pass_on"),
    path("<slug:uid>/take-back/", views.take_back, name="clue_take_back"),
    path("<slug:uid>/delete/", views.delete, name="clue_delete"),
]
