from django.urls import include, path

from play.chat import views as chat
from play.moves import gm_views
from play.moves import views as moves
from play.party import views as party
from play.table import calculator_views, pin_views
from play.table import views as table

urlpatterns = [  # They are tried in order, so what is done most in play comes first.
    path("moves/<slug:uid>/", moves.check, name="check"),
    path("moves/<slug:uid>/<slug:move_slug>/", moves.move, name="move"),
    path("scenes/", include("play.scenes.urls")),
    path("fights/", include("play.fights.urls")),
    path("fights/<slug:uid>/", include("play.encounters.urls")),
    path("fights/<slug:uid>/rehearsal/", include("play.rehearsal.urls")),
    path("table/", table.table, name="table"),
    path("table/parts/<slug:name>/", table.part, name="table_part"),
    path("table/aim/<slug:uid>/", table.aim, name="aim"),
    path("table/bar/<slug:uid>/", pin_views.bar, name="bar_pins"),
    path("table/pins/", pin_views.page, name="pin_page"),
    path("table/shared-tables/", table.shared_tables, name="shared_tables"),
    path("table/secrecy/", table.set_secrecy, name="set_secrecy"),
    path("table/character/", table.choose_character, name="choose_character"),
    path("table/calculators/<slug:calculator_slug>/", calculator_views.calculator, name="calculator"),
    path("stage/", include("play.stage.urls")),
    path("scenes/<slug:uid>/", include("play.tokens.urls")),
    path("clock/", include("play.clock.urls")),
    path("bestiary/", include("play.bestiary.urls")),
    path("loot/", include("play.loot.urls")),
    path("party/", party.overview, name="party_overview"),
    path("", include("play.people.urls")),
    path("", include("play.props.urls")),
    path("random/", include("play.random_tables.urls")),
    path("preparation/", include("play.preparation.urls")),
    path("say/", chat.say, name="say"),
    path("dice/", chat.tray, name="dice_tray"),
    path("dice/roll/", chat.roll, name="roll"),
    path("dice/real/", chat.real_dice, name="real_dice"),
    path("dice/odds/", chat.odds, name="odds"),
    path("dice/saved/", chat.saved_rolls, name="saved_rolls"),
    path("dice/save/", chat.save_roll, name="save_roll"),
    path("dice/saved/<slug:uid>/roll/", chat.roll_saved, name="roll_saved"),
    path("dice/saved/<slug:uid>/forget/", chat.forget_roll, name="forget_roll"),
    path("modifiers/", moves.modifiers, name="modifiers"),
    path("ask/<slug:move_slug>/", gm_views.ask, name="ask"),
    path("decree/<slug:move_slug>/", gm_views.gm_move, name="gm_move"),
    path("volley/", gm_views.volley, name="volley"),
    path("volley/apply/", gm_views.apply_together, name="apply_together"),
    path("prompts/<slug:uid>/", moves.answer, name="answer_prompt"),
    path("prompts/<slug:uid>/cancel/", moves.cancel, name="cancel_prompt"),
    path("log/<slug:uid>/apply/", moves.apply_result, name="apply_result"),
    path("log/<slug:uid>/undo/", moves.retrace_result, {"back": True}, name="undo_result"),
    path("log/<slug:uid>/redo/", moves.retrace_result, {"back": False}, name="redo_result"),
]
