"""The order of an evening's actions."""

from tests.browser.evenings import actions as a

SECRETS = (
    a.roll_in_secret,
    a.write_gm_notes,
    a.add_a_hidden_foe,
    a.move_a_hidden_foe,
    a.harm_a_hidden_foe,
    a.rename_a_hidden_foe,
    a.add_a_secret_marker,
    a.draw_in_secret,
    a.prepare_a_fight,
    a.prepare_a_scene,
    a.make_an_npc,
    a.make_a_prop,
    a.make_a_secret_progress_clock,
    a.prepare_a_clue,
)
OPENING = (a.start_a_session, a.start_a_fight, a.show_a_scene, a.place_everyone)
# A thread's actions keep their order, since each needs the one before, or puts back what that took away.
ESSENTIAL = (
    (a.end_a_turn, a.attack, a.land_a_hit, a.apply),
    (a.drop_a_stream, a.move_a_token, a.harm, a.reconnect),
    (a.promote, a.demote),
    (a.move_a_hidden_foe, a.harm_a_hidden_foe, a.reveal_a_foe),
    (a.build_a_room, a.work_a_door, a.erase_the_walls),
)
OTHERS = (
    (a.roll, a.star),
    (a.roll_for_the_gm, a.roll_blind, a.reveal_a_roll),
    (a.check, a.roll_privately, a.whisper),
    (a.ask, a.answer, a.cancel),
    (a.harm, a.undo_a_result, a.redo_a_result),
    (a.end_a_turn, a.undo, a.redo),
    (a.give_the_turn, a.attack, a.answer, a.land_a_hit, a.apply),
    (a.give_the_turn, a.delay, a.step_in),
    (a.end_the_fight, a.start_a_fight, a.roll_initiative, a.roll_the_rest),
    (a.add_foes, a.place_everyone, a.remove_a_foe),
    (a.hide_a_foe, a.rename_a_hidden_foe),
    (a.show_figures, a.rename_a_foe, a.kill_a_foe),
    (a.edit_a_sheet, a.write_notes, a.rename_a_character),
    (a.die, a.come_back),
    (a.lend, a.choose_a_character, a.end_the_loan),
    (a.reassign, a.choose_a_character),
    (a.set_a_modifier, a.pin_things),
    (a.add_foes, a.give_a_foe_the_turn, a.attack_together, a.apply_it_all, a.undo),
    (a.put_the_scene_away, a.show_a_scene),
    (a.prepare_a_scene, a.show_a_scene, a.place_everyone),
    (a.move_a_token, a.remove_a_token, a.take_back),
    (a.cover, a.move_a_token, a.uncover),
    (a.add_a_marker, a.add_a_secret_marker, a.change_a_marker),
    (a.build_a_room, a.move_a_token, a.work_a_door, a.take_back, a.erase_the_walls),
    (a.add_a_light, a.switch_the_dark, a.move_a_token, a.switch_the_dark),
    (a.add_a_thing, a.draw, a.move_a_token, a.draw_in_secret, a.erase_the_drawings),
    (a.make_a_secret_progress_clock, a.show_a_progress_clock, a.fill_a_segment, a.pass_time),
    (a.end_the_session, a.start_a_session),
    (a.prepare_a_clue, a.reveal_a_clue, a.take_back_a_clue, a.change_the_settings),
    (a.change_a_house_rule,),
    (a.share_a_random_table, a.share_a_random_table),
    (a.make_a_prop, a.show_a_prop, a.hide_a_prop),
    (a.rename_a_member,),
    (a.change_a_role,),
    (a.drop_a_stream, a.change_a_role, a.reconnect),
    (a.roll_in_secret, a.write_gm_notes),
    (a.add_a_hidden_foe, a.prepare_a_fight, a.make_an_npc),
)
AT_ONCE = 2  # threads that are interleaved


def deal(random, others):
    """The essential threads and as many of the others as are asked for, shuffled together."""
    waiting = [list(thread) for thread in (*ESSENTIAL, *random.sample(OTHERS, others))]
    random.shuffle(waiting)
    while waiting:
        yield random.choice(waiting[:AT_ONCE]).pop(0)
        waiting = [thread for thread in waiting if thread]
