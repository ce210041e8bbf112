from django.urls import path

from lore.front_page import views

urlpatterns = [
    path("", views.front_page, name="campaign"),
    path("overview/", views.part, {"name": "welcome"}, name="campaign_overview"),
    path("overview/story/", views.part, {"name": "story"}, name="campaign_story"),
    path("overview/quests/", views.part, {"name": "open_quests"}, name="campaign_quests"),
    path("overview/group/", views.part, {"name": "group"}, name="campaign_group"),
    path("news/", views.news, name="news"),
    path("news/read/", views.mark_read, name="news_read"),
]
