from django.urls import path

from play.preparation import views

urlpatterns = [
    path("", views.page, name="preparation"),
    path("tonight/", views.tonight, name="preparation_tonight"),
    path("at-hand/", views.at_hand, name="preparation_at_hand"),
    path("plots/", views.plots, name="preparation_plots"),
    path("notes/", views.save_notes, name="preparation_notes"),
    path("carry-over/", views.carry_over, name="preparation_carry_over"),
    path("<slug:uid>/", views.page, name="preparation_of"),
    path("<slug:uid>/add/", views.add, name="preparation_add"),
    path("<slug:uid>/remove/", views.remove, name="preparation_remove"),
]
