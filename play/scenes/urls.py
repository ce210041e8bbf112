from django.urls import path

from play.scenes import gm_views, views, wall_views

urlpatterns = [
    path("<slug:uid>/tokens/<slug:character>/", views.move, name="token_move"),  # first, as the most used
    path(
        "<slug:uid>/tiles/<slug:edition>/<int:level>/<int:column>-<int:row>-<slug:mark>.webp",
        views.tile,
        name="scene_tile",
    ),
    path("", gm_views.scenes, name="scenes"),
    path("new/", gm_views.new, name="scene_new"),
    path("preview/", gm_views.preview, name="scene_preview"),
    path("maps/<slug:uid>/", gm_views.from_map, name="scene_from_map"),
    path("<slug:uid>/", gm_views.scene, name="scene"),
    path("<slug:uid>/settings/", gm_views.settings, name="scene_settings"),
    path("<slug:uid>/show/", gm_views.show, {"showing": True}, name="scene_show"),
    path("<slug:uid>/put-away/", gm_views.show, {"showing": False}, name="scene_put_away"),
    path("<slug:uid>/delete/", gm_views.delete, name="scene_delete"),
    path("<slug:uid>/cover/", gm_views.cover, name="scene_cover"),
    path("<slug:uid>/place/", gm_views.place_the_rest, name="scene_place"),
    path("<slug:uid>/forget/", gm_views.forget, name="scene_forget"),
    path("<slug:uid>/picture/", gm_views.picture, name="scene_picture"),
    path("<slug:uid>/picture/<slug:edition>.webp", gm_views.thumbnail, name="scene_thumbnail"),
    path("<slug:uid>/dark/", wall_views.set_dark, name="scene_dark"),
    path("<slug:uid>/walls/", wall_views.new_walls, name="wall_new"),
    path("<slug:uid>/walls/corner/", wall_views.move_corner, name="wall_corner"),
    path("<slug:uid>/walls/erase/", wall_views.erase, name="wall_erase"),
    path("<slug:uid>/doors/", wall_views.new_door, name="door_new"),
    path("<slug:uid>/doors/<slug:door_id>/", wall_views.door, name="door"),
    path("<slug:uid>/doors/<slug:door_id>/state/", wall_views.set_door, name="door_state"),
    path("<slug:uid>/lights/", wall_views.new_light, name="light_new"),
    path("<slug:uid>/lights/<slug:light_id>/", wall_views.light, name="light"),
    path("<slug:uid>/shapes/", views.new_shape, name="shape_new"),
    path("<slug:uid>/shapes/erase/", views.erase_shapes, name="shape_erase"),
    path("<slug:uid>/undo/", views.take_back, name="scene_undo"),
    path("<slug:uid>/ping/", views.ping, name="scene_ping"),
    path("<slug:uid>/markers/", views.new_marker, name="marker_new"),
    path("<slug:uid>/markers/<slug:marker_id>/", views.marker, name="marker"),
    path("<slug:uid>/tokens/<slug:character>/blast/", views.blast, name="token_blast"),
    path("<slug:uid>/tokens/<slug:character>/portrait/<str:name>", views.portrait, name="token_portrait"),
]
