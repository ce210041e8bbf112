from django.urls import path

from play.tokens import views

urlpatterns = [
    path("add/<slug:source>/", views.add, name="token_add"),
    path("chosen/", views.menu, name="token_menu"),
    path("chosen/<slug:verb>/", views.rule, name="token_ruling"),
]
