from support.tables import position

SPACES = {"saigon": {"us_troops": 3, "arvn_police": 2}, "tay-ninh": {"vc_guerrillas_underground": 3}}


def test_the_coach_speaks_at_a_players_prompt(terminal):
    terminal.start_from(position(SPACES, players=["us"]))
    before = terminal.position()
    predicted, hinted, reviewed = terminal.replies("predict", "hint", "review")
    assert "If you Pass (40 samples)" in predicted
    assert "To play it, type: hint play" in hinted
    assert "Who was ahead" in reviewed
    assert terminal.position() == before


def test_a_hint_is_played_and_then_graded(terminal):
    terminal.start_from(position(SPACES, players=["us"]))
    threats, _, reviewed = terminal.replies("threats", "hint play", "review")
    assert "one turn on the board" in threats
    assert "In 1 turn: 1 good" in reviewed


def test_a_level_is_set_for_one_bot_or_for_all(terminal):
    terminal.start_from(position(SPACES, players=["us"]))
    *_, listed, refused = terminal.replies("level sharp", "level vc expert", "level", "level us expert")
    assert "NVA's level Sharp VC's level Expert" in listed
    assert "US is played by a person" in refused
    assert terminal.position()["options"]["levels"] == {"arvn": "sharp", "nva": "sharp", "vc": "expert"}
