"""Each faction's aid: what its Operations and Special Activities do, before any card changes them."""

from emptychair.games.fitl.board.pieces import ARVN, FACTIONS, NVA, US, VC
from emptychair.games.fitl.catalogue import OPERATIONS, SPECIALS
from emptychair.rules.player.prompts import companions

_DOES: dict[str, str | dict[str, str]] = {
    "train": {
        US: "Where you have pieces, add Irregulars, or at your Bases add ARVN forces for 3 of ARVN's"
        " Resources."
        " Finish by Pacifying one of those spaces, or by turning Patronage into Resources in Saigon.",
        ARVN: "For 3 Resources a space, add up to 6 cubes or 2 Rangers in a City or at a COIN Base. Finish by"
        " Pacifying one of those spaces, or by trading 3 cubes there for a Base.",
    },
    "patrol": "Cubes travel along LoCs and Cities until they meet an Insurgent. Each cube on a LoC uncovers a"
    " Guerrilla there, and one LoC gets a free Assault. ARVN pays 3 in all.",
    "sweep": "Troops come in from next door, or over one clear LoC, and turn Guerrillas Active: one for"
    " each of"
    " your pieces, or half as many in Jungle. ARVN pays 3 a space. Not in Monsoon.",
    "assault": {
        US: "Each Troop removes one exposed enemy, two at a US Base, and half of one in Highland"
        " without a Base."
        " For 3 of ARVN's Resources, ARVN follows up in one space.",
        ARVN: "For 3 Resources a space, every 2 cubes remove one exposed enemy, or every 3 in Highland."
        " Police"
        " count only in Cities and on LoCs. Each Base removed adds 6 Aid.",
    },
    "rally": {
        NVA: "For 1 Resource a space without Support, add a Guerrilla, trade two pieces for a Base, or"
        " at a Base"
        " add as many as Trail plus Bases. For 2 more, the Trail rises by one.",
        VC: "For 1 Resource a space without Support, add a Guerrilla, trade two for a Base, or at a"
        " Base either"
        " add as many as Population plus Bases or hide them all.",
    },
    "march": "Pieces step into adjacent spaces, at 1 Resource for each destination but a LoC. A large"
    " group is"
    " seen on a LoC or at Support. NVA can go on along the Trail. Not in Monsoon.",
    "attack": "For 1 Resource a space, your Guerrillas turn Active, and a die no higher than their"
    " number removes"
    " two enemies. NVA Troops can instead remove one for every two. Each US loss costs you a piece.",
    "terror": "For 1 Resource a space, a hidden Guerrilla turns Active and leaves Terror, or Sabotage"
    " on a LoC."
    " VC shifts the space toward Opposition. NVA only wears Support down, and may use Troops.",
    "advise": "In two spaces, ARVN Sweeps or Assaults for free, or a hidden Irregular or Ranger removes two"
    " enemies. Aid may rise by 6.",
    "air_lift": "Among four spaces, or two in Monsoon, move any US Troops and up to four allied pieces.",
    "air_strike": "A die gives the hits. Each removes an exposed enemy where COIN has a piece, and two"
    " can lower"
    " the Trail. Every populated space that is struck moves toward Opposition.",
    "govern": "In two spaces with COIN Control and Support, not Saigon, gain Aid of three times the"
    " Population, or"
    " turn Aid into Patronage at the price of a level of Support.",
    "transport": "Up to six Troops and Rangers leave one space by way of LoCs and Cities. All Rangers"
    " then hide.",
    "raid": "In two spaces, Rangers come in from next door, and a hidden one may turn Active to remove"
    " two enemies.",
    "infiltrate": "In two spaces, build up Troops at a Base, or where you outnumber VC, ease Opposition"
    " and take"
    " over one VC piece.",
    "bombard": "In two spaces in reach of three NVA Troops, remove a COIN Troop from a large force or a"
    " Base.",
    "tax": "In four spaces without COIN Control, a hidden Guerrilla turns Active and gains the Econ, or"
    " twice the"
    " Population at the price of a shift toward Support.",
    "subvert": "In two spaces with a hidden Guerrilla, remove two ARVN cubes or turn one into a Guerrilla."
    " Patronage falls by one for every two cubes.",
    "ambush": "In two spaces of a March or an Attack, one hidden Guerrilla turns Active and removes one"
    " enemy, with"
    " no die and no loss. From a LoC it can strike next door.",
}

AID = {
    faction: [
        (
            kind.title
            + f", {companions(kind, [op for op in OPERATIONS if faction in op.factions])}" * kind.is_special,
            does if isinstance(does := _DOES[kind.name], str) else does[faction],
        )
        for kind in (*OPERATIONS, *SPECIALS)
        if faction in kind.factions
    ]
    for faction in FACTIONS
}
