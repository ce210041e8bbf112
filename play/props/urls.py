from django.urls import path

from play.moves import views as moves
from play.props import views

urlpatterns = [
    path("props/<slug:kind>/", views.shelf, name="props"),
    path("props/<slug:kind>/new/", views.create, name="prop_new"),
    path("props/<slug:kind>/<slug:uid>/", views.page, name="prop"),
    path("prop/<slug:uid>/", views.live, name="prop_live"),
    path("prop/<slug:uid>/field/", views.save_field, name="prop_field"),
    path("prop/<slug:uid>/show/", views.show, name="prop_show"),
    path("prop/<slug:uid>/copy/", views.copy, name="prop_copy"),
    path("prop/<slug:uid>/delete/", views.delete, name="prop_delete"),
    path("prop/<slug:uid>/tools/<slug:tool_slug>/", views.tool, name="prop_tool"),
    path("prop/<slug:prop>/moves/<slug:uid>/<slug:move_slug>/", moves.move, name="prop_move"),
    path("prop/steps/<slug:uid>/undo/", views.retrace, {"back": True}, name="prop_undo"),
    path("prop/steps/<slug:uid>/redo/", views.retrace, {"back": False}, name="prop_redo"),
]
