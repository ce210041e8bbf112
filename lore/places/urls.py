from django.urls import path

from lore.places import map_views, views

urlpatterns = [
    path("places/", views.tree, name="places"),
    path("maps/<slug:uid>/", map_views.place_map, name="place_map"),
    path("maps/<slug:uid>/redraw/", map_views.replace_picture, name="place_map_picture"),
    path("maps/<slug:uid>/pins/", map_views.add_pin, name="pin_new"),
    path("pins/<slug:uid>/move/", map_views.move_pin, name="pin_move"),
    path("<slug:uid>/maps/new/", map_views.add_map, name="place_map_new"),
]
