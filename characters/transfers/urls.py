from django.urls import path

from characters.transfers import views

urlpatterns = [
    path("", views.bring, name="character_bring"),
    path("<slug:uid>/", views.arrival, name="arrival"),
    path("<slug:uid>/portrait/", views.portrait, name="arrival_portrait"),
    path("<slug:uid>/accept/", views.accept, name="arrival_accept"),
    path("<slug:uid>/decline/", views.decline, name="arrival_decline"),
    path("<slug:uid>/withdraw/", views.withdraw, name="arrival_withdraw"),
]
