from django.urls import path

from tablekeep.archive import views

urlpatterns = [
    path("campaigns/import/", views.import_, name="campaign_import"),
    path("c/<slug:slug>/settings/export/", views.export, name="campaign_export"),
    path("c/<slug:slug>/members/empty/", views.empty_seats, name="empty_seats"),
    path("c/<slug:slug>/members/<slug:uid>/hand-back/", views.hand_back, name="seat_hand_back"),
]
