from django.urls import path

from rules.reference import views

urlpatterns = [
    path("", views.index, name="rules"),
    path("<slug:game_slug>/", views.game, name="game_rules"),
]
