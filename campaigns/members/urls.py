from django.urls import path

from campaigns.members import view_as_views as viewing
from campaigns.members import views

urlpatterns = [
    path("", views.members, name="members"),
    path("roster/", views.roster, name="member_roster"),
    path("view-as/", viewing.choose, name="view_as"),
    path("leave/", views.leave, name="member_leave"),
    path("name/", views.rename, name="member_rename"),
    path("invitations/", views.open_invitations, name="invitations"),
    path("invitations/new/", views.invite, name="invitation_new"),
    path("invitations/<slug:uid>/code/", views.invitation_code, name="invitation_code"),
    path("invitations/<slug:uid>/revoke/", views.revoke, name="invitation_revoke"),
    path("<slug:uid>/role/", views.change_role, name="member_role"),
    path("<slug:uid>/hand-over/", views.hand_over, name="member_hand_over"),
    path("<slug:uid>/remove/", views.remove, name="member_remove"),
]
