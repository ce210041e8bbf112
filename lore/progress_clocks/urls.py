from django.urls import path

from lore.progress_clocks import views

urlpatterns = [
    path("", views.index, name="progress_clocks"),
    path("new/", views.new, name="progress_clock_new"),
    path("<slug:uid>/edit/", views.edit, name="progress_clock_edit"),
    path("<slug:uid>/move/", views.move, name="progress_clock_move"),
    path("<slug:uid>/show/", views.show, name="progress_clock_show"),
    path("<slug:uid>/put-away/", views.put_away, name="progress_clock_put_away"),
    path("<slug:uid>/delete/", views.delete, name="progress_clock_delete"),
]
