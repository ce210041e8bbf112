from django.urls import path

from lore.search import views

urlpatterns = [
    path("", views.page, name="search"),
    path("suggestions/", views.suggestions, name="search_suggestions"),
]
