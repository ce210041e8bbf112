from django.urls import path

from tablekeep.webhooks import views

urlpatterns = [
    path("", views.page, name="webhook"),
    path("save/", views.save, name="webhook_save"),
    path("test/", views.test, name="webhook_test"),
    path("remove/", views.remove, name="webhook_remove"),
]
