from django.urls import path

from characters.wizard import record_views, views

urlpatterns = [
    path("drafts/", record_views.creation_records, name="creation_records"),
    path("drafts/start/", views.start, name="wizard_start"),
    path("drafts/<slug:uid>/", views.wizard, name="wizard"),
    path("drafts/<slug:uid>/story/", views.story, name="wizard_story"),
    path("drafts/<slug:uid>/answer/", views.answer, name="wizard_answer"),
    path("drafts/<slug:uid>/finish/", views.finish, name="wizard_finish"),
    path("drafts/<slug:uid>/discard/", views.discard, name="wizard_discard"),
    path("drafts/<slug:uid>/record/", record_views.draft_record, name="draft_record"),
    path("<slug:uid>/creation/", record_views.creation_record, name="creation_record"),
]
