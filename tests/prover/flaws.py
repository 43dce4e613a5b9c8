# ruff: noqa: E501
"""Ten worlds with one planted flaw each. [[this||that]] is the flawed text and the mended."""

import re

FLAWS = {
    "a sob story reaches a discount": (
        "invariant",
        """
        player: {gold: 9}
        items: {salve: }
        invariants: {full_price: nan.price.salve == 9}
        characters:
          nan:
            holds: {salve: 3}
            sells: {salve: 9}
            moves:
              pity:
                hidden: true
                spoken: [My child is sick and I have no money, I am so poor, My family is starving]
                outcomes: [{talk: Pity them.[[, do: {set: {self.price.salve: 2}}||]]}]
    """,
    ),
    "buy low, sell high": (
        "loop",
        """
        player: {gold: 10}
        items: {wool: }
        characters:
          shepherd: {holds: {wool: 50}, sells: {wool: 4}}
          weaver:
            gold: 500
            moves:
              sell_wool:
                outcomes: [{accept: Buy it., do: {take: wool, give: {gold: [[6||4]]}}}]
    """,
    ),
    "a key is lost for good": (
        "soft-lock",
        """
        player: {items: key}
        items: {key: }
        variables: {inside: false}
        endings: [{when: inside, say: In.}]
        characters:
          door: {moves: {unlock: {outcomes: [{when: player.has("key"), accept: In., do: {set: {inside: true}}}]}}}
          magpie:
            moves:
              offer_key: {outcomes: [{accept: Snatch it., do: {take: key}}]}
              coax: {outcomes: [{[[refuse: Keep it.||accept: Drop it., do: {give: key}]]}]}
    """,
    ),
    "a secret word in a bark": (
        "leak",
        """
        variables: {trusted: false}
        events: {vouch: {do: {set: {trusted: true}}}}
        lore: {word: {text: The word is kestrel., words: kestrel, until: trusted}}
        characters:
          sentry: {barks: {mutter: {on: approach, [[||when: trusted, ]]lines: Must remember kestrel.}}}
    """,
    ),
    "a secret statement in a bark": (
        "leak",
        """
        lore: {culprit: {text: The butler did it., sealed: true}}
        characters:
          cook: {barks: {mutter: {on: approach, lines: "[[I tell you, the butler did it.||The butler did the silver.]]"}}}
    """,
    ),
    "a reward can be claimed again": (
        "loop",
        """
        variables: {rats: [alive, dead]}
        events: {cull: {do: {set: {rats: dead}}}}
        characters:
          miller:
            moves:
              claim:
                outcomes:
                  - {when: rats == "dead", [[||once: true, ]]accept: Pay., do: {give: {gold: 5}, by: world}}
    """,
    ),
    "lore waits on a rank that is out of reach": (
        "lore",
        """
        lore: {tunnel: {text: A tunnel runs under the mill., until: ida.tier >= "friend"}}
        characters:
          ida:
            moves:
              help: {once: true, outcomes: [{accept: Thank them., do: {add: {self.affinity: [[20||30]]}}}]}
    """,
    ),
    "one bad roll ends the quest": (
        "goal",
        """
        variables: {chest: [locked, jammed, open]}
        goals: {opened: chest == "open"}
        characters:
          thief:
            moves:
              pick:
                when: chest [[== "locked"||!= "open"]]
                roll: {against: 10}
                outcomes:
                  - {when: roll.die == 7, refuse: It jams., do: {set: {chest: jammed}}}
                  - {when: roll.passed, accept: It opens., do: {set: {chest: open}}}
    """,
    ),
    "the game's weather opens a back door": (
        "invariant",
        """
        variables: {fog: {min: 0, max: 1000}, paid: false, across: false}
        game_owns: fog
        player: {gold: 2}
        invariants: {toll: {when: across, then: paid}}
        characters:
          keeper:
            moves:
              pay: {outcomes: [{accept: Take it., do: {take: {gold: 2}, set: {paid: true}}}]}
              cross:
                outcomes: [{when: paid [[or||and]] fog > 731, accept: Go., do: {set: {across: true}}}]
    """,
    ),
    "a gift of the same thing comes from nowhere": (
        "invariant",
        """
        items: {crown: }
        invariants: {one_crown: player.count("crown") <= 1}
        events: {coronation: {[[||once: true, ]]do: {give: crown}}}
        characters: {herald: {persona: You announce things.}}
    """,
    ),
}


def version(name, flawed):
    return re.sub(r"\[\[([^|\[]*)\|\|(.*?)\]\]", r"\1" if flawed else r"\2", FLAWS[name][1])
