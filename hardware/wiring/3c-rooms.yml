# Made by `python -m hardware.makers`. Do not edit.
metadata: {title: 'Rooms, Yes, No, Undo and Menu'}
options: {fontname: arial, color_mode: full}
tweak: {append: 'graph [label="Rooms, Yes, No, Undo and Menu" labelloc=t fontsize=22
    ranksep=0.9 pad=0.15]'}
connectors:
  Expander:
    type: MCP23017, leg numbers
    show_pincount: false
    pins: [21, 22, 23, 24, 25, 26, 27, 1, 2, 3, 4, 5, 6, 7]
    pinlabels: [GPA0, GPA1, GPA2, GPA3, GPA4, GPA5, GPA6, GPB0, GPB1, GPB2, GPB3,
      GPB4, GPB5, GPB6]
    notes: 'With the notch at the top, legs 1 to 14 run

      down the left, and 15 to 28 up the right.'
  Rooms:
    type: switches
    show_pincount: false
    pins: [nursery (1), armory (2), chapel (3), courtyard (4), blacksmith (5), stable
        (6), kitchen (7), hall (8), tower (9), dungeon (10), 'yes', 'no', undo, menu,
      every COM]
    notes: 'Each wire goes to a NO tab. Leave NC bare.

      Chain the COM tabs together.'
  Breadboard:
    type: a rail or a row for each
    show_pincount: false
    pins: [GND]
    notes: In a case, use the kind that is soldered.
cables:
  W1:
    category: bundle
    colors: [WH, GY, BN, WH, GY, BN, WH, GY, BN, WH, GY, BN, WH, GY]
    show_name: false
    show_wirecount: false
  W2:
    category: bundle
    colors: [BK]
    show_name: false
    show_wirecount: false
connections:
- - {Expander: 21}
  - {W1: 1}
  - {Rooms: nursery (1)}
- - {Expander: 22}
  - {W1: 2}
  - {Rooms: armory (2)}
- - {Expander: 23}
  - {W1: 3}
  - {Rooms: chapel (3)}
- - {Expander: 24}
  - {W1: 4}
  - {Rooms: courtyard (4)}
- - {Expander: 25}
  - {W1: 5}
  - {Rooms: blacksmith (5)}
- - {Expander: 26}
  - {W1: 6}
  - {Rooms: stable (6)}
- - {Expander: 27}
  - {W1: 7}
  - {Rooms: kitchen (7)}
- - {Expander: 1}
  - {W1: 8}
  - {Rooms: hall (8)}
- - {Expander: 2}
  - {W1: 9}
  - {Rooms: tower (9)}
- - {Expander: 3}
  - {W1: 10}
  - {Rooms: dungeon (10)}
- - {Expander: 4}
  - {W1: 11}
  - {Rooms: 'yes'}
- - {Expander: 5}
  - {W1: 12}
  - {Rooms: 'no'}
- - {Expander: 6}
  - {W1: 13}
  - {Rooms: undo}
- - {Expander: 7}
  - {W1: 14}
  - {Rooms: menu}
- - {Breadboard: GND}
  - {W2: 1}
  - {Rooms: every COM}
