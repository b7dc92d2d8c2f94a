# Made by `python -m hardware.makers`. Do not edit.
metadata: {title: Lamps of the rooms and buzzers}
options: {fontname: arial, color_mode: full}
tweak: {append: 'graph [label="Lamps of the rooms and buzzers" labelloc=t fontsize=22
    ranksep=0.9 pad=0.15]'}
connectors:
  Lamp board 1:
    type: PCA9685
    show_pincount: false
    pins: [PWM 0, PWM 1, PWM 2, PWM 3, PWM 4, PWM 5, PWM 6, PWM 7, PWM 8, PWM 9, PWM
        10, PWM 11, PWM 12, PWM 13, PWM 14, PWM 15, GND]
    notes: 'Each PWM pin has 220 Ω on the board.

      Leave V+ and OE unconnected.

      UNSOLDER its 10 kΩ pull-up on SDA.

      UNSOLDER its 10 kΩ pull-up on SCL.'
  Lamps:
    type: 5 V LEDs with built-in resistors
    show_pincount: false
    pins: [nursery (1), armory (2), chapel (3), courtyard (4), blacksmith (5), stable
        (6), kitchen (7), hall (8), tower (9), dungeon (10), p1 (red), p2 (yellow),
      p3 (green), p4 (blue), p5 (orange), p6 (purple), every minus]
    notes: 'Each wire goes to a plus tab. Chain the minus tabs.

      A bare LED needs 150 Ω in its wire.'
cables:
  W1:
    category: bundle
    colors: [WH, GY, BN, WH, GY, BN, WH, GY, BN, WH, GY, BN, WH, GY, BN, WH, BK]
    show_name: false
    show_wirecount: false
connections:
- - {Lamp board 1: PWM 0}
  - {W1: 1}
  - {Lamps: nursery (1)}
- - {Lamp board 1: PWM 1}
  - {W1: 2}
  - {Lamps: armory (2)}
- - {Lamp board 1: PWM 2}
  - {W1: 3}
  - {Lamps: chapel (3)}
- - {Lamp board 1: PWM 3}
  - {W1: 4}
  - {Lamps: courtyard (4)}
- - {Lamp board 1: PWM 4}
  - {W1: 5}
  - {Lamps: blacksmith (5)}
- - {Lamp board 1: PWM 5}
  - {W1: 6}
  - {Lamps: stable (6)}
- - {Lamp board 1: PWM 6}
  - {W1: 7}
  - {Lamps: kitchen (7)}
- - {Lamp board 1: PWM 7}
  - {W1: 8}
  - {Lamps: hall (8)}
- - {Lamp board 1: PWM 8}
  - {W1: 9}
  - {Lamps: tower (9)}
- - {Lamp board 1: PWM 9}
  - {W1: 10}
  - {Lamps: dungeon (10)}
- - {Lamp board 1: PWM 10}
  - {W1: 11}
  - {Lamps: p1 (red)}
- - {Lamp board 1: PWM 11}
  - {W1: 12}
  - {Lamps: p2 (yellow)}
- - {Lamp board 1: PWM 12}
  - {W1: 13}
  - {Lamps: p3 (green)}
- - {Lamp board 1: PWM 13}
  - {W1: 14}
  - {Lamps: p4 (blue)}
- - {Lamp board 1: PWM 14}
  - {W1: 15}
  - {Lamps: p5 (orange)}
- - {Lamp board 1: PWM 15}
  - {W1: 16}
  - {Lamps: p6 (purple)}
- - {Lamp board 1: GND}
  - {W1: 17}
  - {Lamps: every minus}
