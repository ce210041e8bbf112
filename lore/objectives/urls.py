from django.urls import path

from lore.objectives import views

urlpatterns = [
    path("add/<slug:page>/", views.add, name="objective_add"),
    path("<slug:uid>/edit/", views.edit, name="objective_edit"),
    path("<slug:uid>/reveal/", views.reveal, name="objective_reveal"),
    path("<slug:uid>/settle/", views.settle, name="objective_settle"),
    path("<slug:uid>/move/", views.move, name="objective_move"),
    path("<slug:uid>/delete/", views.delete, name="objective_delete"),
]
