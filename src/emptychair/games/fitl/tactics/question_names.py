"""The names under which the rules and Events put questions to a bot. A pack's guides go by them."""

_NAMES = """
activate_now active_first agitate aid ambush_from attack_boost attack_hits audience base base_first
base_from beach boost bring capability cavalry city commit defector desertion dig dig_in double_ambush
each faction follow_up follow_up_in from_available from_box from_map from_out_of_play garrison give_up
govern_quietly guards guerrilla guerrillas hide hill lowland masher_march more_patrol_losses nva_march
nva_rally one_at_a_time one_each operation option origin owner pacify pacify_in_train patrol_losses
patronage place place_bases place_forces place_terror place_troops promote province purge raid_origin
raid_strike raiders rally_agitate recall recover recruit relocate_base relocate_police remove
remove_by_event remove_enemy remove_own remove_support return returning river sabotage second_ambush serve
shift_opposition shift_support site source stand strike strike_hits strike_outside striker
sweep_or_assault sweep_strike take_over target to_available transfer troops tunnel tunnel_space tunnels
us_base vc_march vc_rally victim way withdrawal withdrawn
"""

QUESTIONS = frozenset(_NAMES.split())
