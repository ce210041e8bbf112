from django.urls import path

from campaigns.clock import views as face
from play.clock import views

urlpatterns = [
    path("set/", face.set_face, name="set_clock"),
    path("pass/", views.ask, name="pass_time"),
    path("pass/preview/", views.preview, name="preview_time"),
    path("pass/confirm/", views.confirm, name="confirm_time"),
    path("pass/<slug:uid>/undo/", views.undo, name="undo_time"),
]
