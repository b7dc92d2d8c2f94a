# Made by `python -m hardware.makers`. Do not edit.
metadata: {title: The other lamps}
options: {fontname: arial, color_mode: full}
tweak: {append: 'graph [label="The other lamps" labelloc=t fontsize=22 ranksep=0.9
    pad=0.15]'}
connectors:
  Lamp board 2:
    type: PCA9685
    show_pincount: false
    pins: [PWM 0, PWM 1, PWM 2, PWM 3, PWM 4, PWM 5, PWM 6, PWM 7, PWM 8, PWM 9, GND]
    notes: 'Each PWM pin has 220 Ω on the board.

      Leave V+ and OE unconnected.

      UNSOLDER its 10 kΩ pull-up on SDA.

      UNSOLDER its 10 kΩ pull-up on SCL.'
  More lamps:
    type: 5 V LEDs with built-in resistors
    show_pincount: false
    pins: [search, speak, feed, magic, chest, repeat, 'yes', 'no', undo, menu, every
        minus]
    notes: 'Each wire goes to a plus tab. Chain the minus tabs.

      A bare LED needs 150 Ω in its wire.'
cables:
  W1:
    category: bundle
    colors: [WH, GY, BN, WH, GY, BN, WH, GY, BN, WH, BK]
    show_name: false
    show_wirecount: false
connections:
- - {Lamp board 2: PWM 0}
  - {W1: 1}
  - {More lamps: search}
- - {Lamp board 2: PWM 1}
  - {W1: 2}
  - {More lamps: speak}
- - {Lamp board 2: PWM 2}
  - {W1: 3}
  - {More lamps: feed}
- - {Lamp board 2: PWM 3}
  - {W1: 4}
  - {More lamps: magic}
- - {Lamp board 2: PWM 4}
  - {W1: 5}
  - {More lamps: chest}
- - {Lamp board 2: PWM 5}
  - {W1: 6}
  - {More lamps: repeat}
- - {Lamp board 2: PWM 6}
  - {W1: 7}
  - {More lamps: 'yes'}
- - {Lamp board 2: PWM 7}
  - {W1: 8}
  - {More lamps: 'no'}
- - {Lamp board 2: PWM 8}
  - {W1: 9}
  - {More lamps: undo}
- - {Lamp board 2: PWM 9}
  - {W1: 10}
  - {More lamps: menu}
- - {Lamp board 2: GND}
  - {W1: 11}
  - {More lamps: every minus}
