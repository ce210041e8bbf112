from django.urls import path

from lore.appearances import views

urlpatterns = [
    path("<slug:uid>/appearances/", views.listing, name="appearances"),
    path("<slug:uid>/appearances/card/", views.card, name="appearances_card"),
]
