from django.urls import path

from play.scenes import gm_views, views

urlpatterns = [
    path("<slug:uid>/tokens/<slug:character>/", views.move, name="token_move"),  # first, as the most used
    path("", gm_views.scenes, name="scenes"),
    path("new/", gm_views.new, name="scene_new"),
    path("<slug:uid>/", gm_views.scene, name="scene"),
    path("<slug:uid>/settings/", gm_views.settings, name="scene_settings"),
    path("<slug:uid>/show/", gm_views.show, {"showing": True}, name="scene_show"),
    path("<slug:uid>/put-away/", gm_views.show, {"showing": False}, name="scene_put_away"),
    path("<slug:uid>/delete/", gm_views.delete, name="scene_delete"),
    path("<slug:uid>/cover/", gm_views.cover, name="scene_cover"),
    path("<slug:uid>/place/", gm_views.place_the_rest, name="scene_place"),
    path("<slug:uid>/picture/<slug:edition>.webp", views.picture, name="scene_picture"),
    path("<slug:uid>/undo/", views.take_back, name="scene_undo"),
    path("<slug:uid>/ping/", views.ping, name="scene_ping"),
    path("<slug:uid>/markers/", views.new_marker, name="marker_new"),
    path("<slug:uid>/markers/<slug:marker_id>/", views.marker, name="marker"),
    path("<slug:uid>/tokens/<slug:character>/blast/", views.blast, name="token_blast"),
    path("<slug:uid>/tokens/<slug:character>/portrait/<str:name>", views.portrait, name="token_portrait"),
]
