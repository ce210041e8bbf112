from django.urls import include, path

from characters.history import views as history
from characters.portraits import views as portraits
from characters.printing import views as printing
from characters.roster import views as roster
from characters.sheet import views as sheet
from characters.transfers import views as transfers

one_character = [
    path("", sheet.sheet, name="sheet"),
    path("live/", sheet.live, name="sheet_live"),
    path("print/", printing.sheet, name="character_print"),
    path("download/", transfers.download, name="character_download"),
    path("field/", sheet.save_field, name="sheet_field"),
    path("lists/<str:path>/", sheet.browse_stock, name="sheet_stock"),
    path("lists/<str:path>/add/", sheet.add_entry, name="sheet_add"),
    path("lists/<str:path>/<slug:entry>/remove/", sheet.remove_entry, name="sheet_remove"),
    path("history/", history.history, name="character_history"),
    path("history/before/<slug:before>/", history.history, name="character_history_before"),
    path("history/revert/", history.revert, name="character_revert"),
    path("portrait/", portraits.change, name="portrait_change"),
    path("portrait/remove/", portraits.remove, name="portrait_remove"),
    path("portrait/<str:name>", portraits.portrait, name="portrait"),
    path("claim/", roster.claim, name="character_claim"),
    path("offer/", roster.offer, name="character_offer"),
    path("withdraw/", roster.withdraw, name="character_withdraw"),
    path("give/", roster.hand_over, {"lending": False}, name="character_give"),
    path("lend/", roster.hand_over, {"lending": True}, name="character_lend"),
    path("end-loan/", roster.end_loan, name="character_end_loan"),
    path("status/", roster.set_status, name="character_status"),
    path("delete/", roster.delete, name="character_delete"),
    path("restore/", roster.restore, name="character_restore"),
]

urlpatterns = [
    path("", roster.roster, name="characters"),
    path("party/", roster.party, name="party"),
    path("deleted/", roster.deleted, name="characters_deleted"),
    path("blank-sheet/", printing.blank, name="character_print_blank"),
    path("new/", roster.new, name="character_new"),
    path("new/blank/", roster.blank, name="character_blank"),
    path("new/generated/", roster.generate, name="character_generate"),
    path("arrivals/", include("characters.transfers.urls")),
    path("<slug:uid>/", include(one_character)),
]
