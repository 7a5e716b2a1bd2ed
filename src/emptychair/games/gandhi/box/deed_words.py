"""How a card may say each deed of the rules. The reader of cards uses this, and play never does."""

from emptychair.bot.language.vocabulary import DeedWords

OTHER_TITLES = {"Base": "free_base", "Place Base": "free_base"}

DEED_WORDS = {
    "deploy": {
        "place": DeedWords(["Place cubes", "Deploy"], pieces=("cubes",), count="any"),
        "troops": DeedWords(["Place Troops"], count="any"),
        "sepoys": DeedWords(["Place Sepoys"], count="any"),
    },
    "garrison": {"move": DeedWords(["Move cubes", "Garrison", "Move"], count="any")},
    "sweep": {
        "move": DeedWords(["Move cubes", "Sweep", "Move"], count="any"),
        "search": DeedWords(["Sweep in place", "Activate Guerrillas"]),
    },
    "assault": {
        "assault": DeedWords(
            ["Assault", "Remove", "Remove pieces", "Remove adversaries", "Remove or Arrest", "Arrest"],
            pieces=("pieces",),
        )
    },
    "treaty": {
        "remove": DeedWords(["Remove Active pieces", "Remove", "Remove adversaries"], pieces=("pieces",)),
        "move": DeedWords(["Move Sepoys", "Move"], count="any"),
    },
    "govern": {
        "remove": DeedWords(
            ["Remove an Active piece", "Remove", "Remove piece", "Remove adversary"],
            pieces=("pieces",),
            count="one",
        ),
        "calm": DeedWords(
            ["Remove Protest or Strike", "Remove Protest", "Remove Strike"],
            count="one",
            only_where={"Remove Protest": "protest", "Remove Strike": "strike"},
        ),
        "shift": DeedWords(
            ["Imperialism", "Shift toward Active Support", "Shift to Support", "Shift toward Support"]
        ),
    },
    "martial_law": {"impose": DeedWords(["Martial Law", "Remove Activists"])},
    "rally": {
        "place": DeedWords(
            ["Place Activists or Guerrillas", "Place Activists", "Place Guerrillas", "Rally"],
            pieces=("activists", "guerrillas"),
            count="any",
        ),
        "base": DeedWords(["Place Base", "Build Base"], count="one"),
    },
    "demonstrate": {"move": DeedWords(["Move Activists", "Demonstrate", "Move"], count="any")},
    "civil_disobedience": {
        "protest": DeedWords(["Place Protest", "Civil Disobedience", "Protest"], count="one"),
        "move": DeedWords(
            ["Move Activists onto Railways", "Move to Railways", "Move Activists to Railways", "Move"],
            count="any",
        ),
    },
    "non_cooperation": {
        "shift": DeedWords(
            [
                "Shift toward Active Opposition",
                "Shift to Opposition",
                "Shift toward Opposition",
                "Non-Cooperation",
                "Shift",
            ]
        )
    },
    "negotiate": {
        "free": DeedWords(["Free Gandhi", "Release Gandhi", "Release Gandhi from Jail"]),
        "dissolve": DeedWords(["Remove Muslim State"], count="one"),
        "calm": DeedWords(["Remove Unrest"]),
        "state": DeedWords(["Place Muslim State"], count="one"),
    },
    "satyagraha": {
        "join": DeedWords(
            ["Move Gandhi and place an Activist", "Place Activist", "Add Activist", "Move Gandhi"],
            count="one",
        ),
        "calm": DeedWords(
            ["Move Gandhi and remove Protest and Unrest", "Remove Protest and Unrest", "Remove Unrest"],
            only_where={"Remove Unrest": "unrest"},
        ),
    },
    "persuade": {
        "remove": DeedWords(
            ["Remove an Active adversary", "Remove", "Remove adversary", "Remove piece"],
            pieces=("pieces",),
            count="one",
        ),
        "show": DeedWords(["Activate Guerrillas", "Turn Guerrillas Active"]),
    },
    "march": {"move": DeedWords(["Move Guerrillas", "March", "Move"], count="any")},
    "attack": {
        "attack": DeedWords(["Attack", "Remove", "Remove pieces", "Remove adversaries"], pieces=("pieces",))
    },
    "unrest": {
        "unrest": DeedWords(
            ["Place Unrest", "Unrest", "Place Strike", "Place Unrest, and turn a Guerrilla Active"],
            count="one",
            only_where={"Place Strike": "railway", "Place Unrest": "not railway"},
        )
    },
    "aid": {
        "hide": DeedWords(["Go Underground", "Flip Guerrillas Underground"]),
        "earn": DeedWords(["Gain Resources", "Add Resources"]),
    },
    "infiltrate": {
        "replace": DeedWords(
            ["Replace an adversary", "Replace", "Replace piece", "Remove or Replace", "Replace Sepoy"],
            pieces=("sepoys", "guerrillas", "activists"),
            count="one",
        ),
        "protest": DeedWords(["Replace a Protest"], count="one"),
        "state": DeedWords(["Place Muslim State"], count="one"),
        "base": DeedWords(["Place Base"], count="one"),
    },
    "assassinate": {
        "remove": DeedWords(
            ["Remove an Active piece", "Assassinate", "Remove", "Remove piece", "Remove adversary"],
            pieces=("pieces",),
            count="one",
        )
    },
    "imperialism": {
        "shift": DeedWords(
            ["Imperialism", "Shift toward Active Support", "Shift to Support", "Shift toward Support"]
        )
    },
    "programme": {
        "shift": DeedWords(
            [
                "Shift toward Active Opposition",
                "Shift to Opposition",
                "Shift toward Opposition",
                "Constructive Programme",
            ]
        )
    },
    "free_base": {"base": DeedWords(["Place Base", "Base"], count="one")},
    "redeploy": {
        "move": DeedWords(
            ["Move pieces", "Redeploy", "Move", "Move cubes", "Move Activists", "Move Guerrillas"],
            count="any",
        )
    },
}
