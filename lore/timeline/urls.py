from django.urls import path

from lore.timeline import views

urlpatterns = [path("", views.timeline, name="timeline")]
