from django.urls import path

from tablekeep.personal import views

urlpatterns = [
    path("data/", views.download, name="account_data"),
    path("delete/", views.delete, name="account_delete"),
]
