from django.urls import path

from tablekeep.backups import views

urlpatterns = [
    path("", views.backups, name="backups"),
    path("new/", views.back_up, name="backup_new"),
    path("<str:name>", views.download, name="backup_download"),
]
