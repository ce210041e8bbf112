from django.urls import path

from play.stage import views
from play.stage.arrangement import Backdrop

urlpatterns = [
    path("", views.chooser, name="stage"),
    path("backdrop/ornament/", views.set_backdrop, {"backdrop": Backdrop.ORNAMENT}, name="stage_ornament"),
    path("backdrop/cover/", views.set_backdrop, {"backdrop": Backdrop.COVER}, name="stage_cover"),
    path("backdrop/nothing/", views.set_backdrop, {"backdrop": Backdrop.NOTHING}, name="stage_nothing"),
    path("pictures/", views.upload_backdrop, name="stage_upload"),
    path("pictures/<slug:uid>/", views.picture, name="stage_picture"),
    path("pictures/<slug:uid>/hang/", views.hang_picture, name="stage_hang"),
    path("pictures/<slug:uid>/discard/", views.discard_backdrop, name="stage_discard"),
    path("party/", views.show_party, name="stage_party"),
    path("props/<slug:uid>/", views.show_prop, name="stage_prop"),
    path("sessions/<slug:uid>/", views.show_recap, name="stage_recap"),
    path("handouts/<slug:uid>/", views.show_handout, name="stage_handout"),
    path("handouts/<slug:uid>/put-away/", views.put_handout_away, name="stage_put_away"),
]
