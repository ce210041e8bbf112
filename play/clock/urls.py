from django.urls import path

from campaigns.clock import views as face
from play.clock import views

urlpatterns = [
    path("set/", face.set_face, name="set_clock"),
    path("set/<slug:uid>/undo/", face.undo, name="undo_set_clock"),
    path("date/", face.echo_date, name="echo_date"),
    path("date/pick/", face.pick_date, name="pick_date"),
    path("calendar/", face.change_calendar, name="change_calendar"),
    path("calendar/preview/", face.preview_calendar, name="preview_calendar"),
    path("pass/", views.ask, name="pass_time"),
    path("pass/preview/", views.preview, name="preview_time"),
    path("pass/confirm/", views.confirm, name="confirm_time"),
    path("pass/<slug:uid>/undo/", views.undo, name="undo_time"),
]
