from django.urls import path

from play.people import views

urlpatterns = [
    path("wiki/<slug:uid>/sheet/", views.give_sheet, name="page_sheet"),
    path("wiki/<slug:uid>/sheet/<slug:source>/", views.give_sheet, name="page_sheet_from"),
    path("characters/<slug:key>/page/", views.give_page, name="character_page"),
    path("characters/<slug:uid>/new-page/", views.make_page, name="character_page_new"),
    path("characters/<slug:uid>/bring-in/", views.bring_in, name="character_bring_in"),
    path("characters/<slug:uid>/acquaintance/", views.page_of_acquaintance, name="acquaintance_page"),
    path("prop/<slug:uid>/page/", views.page_of_prop, name="prop_page"),
]
