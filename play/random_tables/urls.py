from django.urls import path

from play.random_tables import editor_views, import_views, views

urlpatterns = [
    path("", views.tables, name="random_tables"),
    path("pick/", views.picker, name="random_table_picker"),
    path("new/", editor_views.new, name="random_table_new"),
    path("outlook/", editor_views.outlook, name="random_table_outlook"),
    path("import/", import_views.bring, name="random_table_import"),
    path("<slug:uid>.csv", views.download, name="random_table_csv"),
    path("<slug:uid>/", views.table, name="random_table"),
    path("<slug:uid>/roll/", views.roll, name="random_table_roll"),
    path("<slug:uid>/edit/", editor_views.edit, name="random_table_edit"),
    path("<slug:uid>/import/", import_views.bring, name="random_table_replace"),
    path("<slug:uid>/share/", views.share, name="random_table_share"),
    path("<slug:uid>/copy/", views.copy, name="random_table_copy"),
    path("<slug:uid>/delete/", views.delete, name="random_table_delete"),
]
