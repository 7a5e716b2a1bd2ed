from emptychair.core.sequence import EVENT, LIMITED_OP, OP_ONLY, OP_SPECIAL, PASS, Sequence

ORDER = ("d", "c", "b", "a")
START = Sequence(frozenset(ORDER))


def test_eligible_factions_act_in_the_cards_order():
    assert Sequence(frozenset("ac")).waiting(ORDER) == ["c", "a"]


def test_the_card_is_done_after_two_actions():
    assert START.after("d", EVENT).waiting(ORDER) == ["c", "b", "a"]
    assert START.after("d", EVENT).after("c", OP_SPECIAL).waiting(ORDER) == []


def test_the_first_action_limits_the_second():
    assert START.after("d", OP_ONLY).open_actions({OP_ONLY: (LIMITED_OP,)}) == (LIMITED_OP,)


def test_after_a_pass_the_next_faction_is_still_first():
    passed = START.after("d", PASS)
    assert (passed.waiting(ORDER)[0], passed.open_actions({})) == ("c", (EVENT, OP_ONLY, OP_SPECIAL))


def test_only_those_who_acted_miss_the_next_card():
    played = Sequence(frozenset("dcb")).after("d", PASS).after("c", EVENT)
    assert played.for_next_card(ORDER) == Sequence(frozenset("dba"))


def test_a_faction_kept_eligible_plays_the_next_card_though_it_acted():
    assert "d" in START.keeping_eligible("d").after("d", EVENT).for_next_card(ORDER).eligible


def test_a_barred_faction_misses_this_card_and_the_next_only():
    barred = START.barring("d")
    assert "d" not in barred.waiting(ORDER)
    assert "d" not in barred.for_next_card(ORDER).eligible
    assert "d" in barred.for_next_card(ORDER).for_next_card(ORDER).eligible


def test_of_keeping_and_barring_the_later_wins():
    assert "d" in START.barring("d").keeping_eligible("d").for_next_card(ORDER).eligible
    assert "d" not in START.keeping_eligible("d").barring("d").for_next_card(ORDER).eligible
