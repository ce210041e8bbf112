from django.urls import include, path

from campaigns.houserules import table_views, views

urlpatterns = [
    path("", views.campaign_rules, name="campaign_rules"),
    path("world/", include("campaigns.worlds.urls")),
    path("tables/", table_views.tables, name="house_rules"),
    path("defaults/", table_views.restore_defaults, name="house_rules_defaults"),
    path("earlier/<slug:uid>/", table_views.restore_rulebook, name="house_rules_earlier"),
    path("tables/<slug:table>.csv", table_views.download, name="house_table_csv"),
    path("tables/<slug:table>/", table_views.edit, name="house_table"),
    path("tables/<slug:table>/preview/", table_views.preview, name="house_table_preview"),
    path("tables/<slug:table>/revise/", table_views.revise, name="house_table_revise"),
    path("tables/<slug:table>/save/", table_views.save, name="house_table_save"),
    path("tables/<slug:table>/together/", table_views.restore_together, name="house_table_together"),
]
