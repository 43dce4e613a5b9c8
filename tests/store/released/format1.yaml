player: {gold: 5}
variables: {rain: false}
items: {pen: pen}
events: {storm: {do: {set: {rain: true}}}}
characters:
  ann:
    sells: {pen: 2}
    moves:
      buy_pen: {outcomes: [{accept: Sell it., lines: Here you are.}]}
      dice: {roll: {against: 10}, outcomes: [{when: roll.passed, accept: You lose.}]}
