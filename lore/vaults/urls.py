from django.urls import path

from lore.vaults import views

urlpatterns = [
    path("import/", views.upload, name="notes_import"),
    path("import/<slug:uid>/", views.confirm, name="notes_confirm"),
    path("export/", views.export, name="notes_export"),
]
