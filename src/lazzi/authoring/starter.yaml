# yaml-language-server: $schema=world.schema.json
title: The Ferry
intro: The river runs high, and the only boat is tied up on this bank.
setting: A ferry landing on a wide river. The far bank is a day's walk round by the bridge.

player:
  gold: 3

variables:
  river:
    values: [high, low]
    facts: {high: The river is running high., low: The river is calm.}
  across: {start: false, hidden: true}

items:
  apple: apple

lore:
  smugglers:
    known_by: ferryman
    text: Smugglers land at Gannet Cove on moonless nights.
    words: Gannet Cove
    until: ferryman.tier >= "friend"

characters:
  ferryman:
    name: Tam
    persona: You have rowed this ferry for forty years. You are slow, kind and stubborn.
    holds: {apple: 4}
    sells: {apple: 1}
    lines: [The river keeps its own hours., I've seen it worse.]
    moves:
      cross:
        label: Ask for a crossing
        phrases: [take me across, row me over]
        outcomes:
          - when: river == "high"
            refuse: The water is too high to row.
            lines: Not in this water.
          - accept: Take their 2 gold and row them over.
            do: {take: {gold: 2}, set: {across: true}}
            lines: Climb in, and sit still.
          - refuse: The fare is 2 gold, and they do not have it.
            lines: The fare is 2 gold.

events:
  # Your game sends this. In the terminal, type: /event water_drops
  water_drops:
    do: {set: {river: low}}

endings:
  - when: across
    say: The boat grinds onto the far bank.
