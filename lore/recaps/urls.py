from django.urls import path

from lore.recaps import note_views, views

urlpatterns = [
    path("sessions/<slug:uid>/recap/", views.read, name="recap"),
    path("sessions/<slug:uid>/recap/edit/", views.edit, name="recap_edit"),
    path("sessions/<slug:uid>/recap/news/", views.news, name="recap_news"),
    path("sessions/<slug:uid>/recap/withdraw/", views.withdraw, name="recap_withdraw"),
    path("sessions/<slug:uid>/notes/", note_views.notes, name="notes"),
    path("notes/", note_views.jot, name="note_jot"),
    path("notes/<slug:uid>/delete/", note_views.discard, name="note_delete"),
    path("log/<slug:uid>/star/", note_views.star, name="log_star"),
]
