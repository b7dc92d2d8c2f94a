# Made by `python -m hardware.makers`. Do not edit.
metadata: {title: Lamp boards}
options: {fontname: arial, color_mode: full}
tweak: {append: 'graph [label="Lamp boards" labelloc=t fontsize=22 ranksep=0.9 pad=0.15]'}
connectors:
  Breadboard:
    type: a rail or a row for each
    show_pincount: false
    pins: [5V, GND, SDA 5V, SCL 5V]
    notes: In a case, use the kind that is soldered.
  Lamp board 1:
    type: PCA9685
    show_pincount: false
    pins: [VCC, GND, SDA, SCL]
    notes: 'Each PWM pin has 220 Ω on the board.

      Leave V+ and OE unconnected.

      UNSOLDER its 10 kΩ pull-up on SDA.

      UNSOLDER its 10 kΩ pull-up on SCL.'
  Lamp board 2:
    type: PCA9685
    show_pincount: false
    pins: [VCC, GND, SDA, SCL, A0 pads]
    notes: 'Each PWM pin has 220 Ω on the board.

      Leave V+ and OE unconnected.

      UNSOLDER its 10 kΩ pull-up on SDA.

      UNSOLDER its 10 kΩ pull-up on SCL.'
  Address 0x41:
    type: a blob of solder, not a wire
    show_pincount: false
    pins: [bridge A0]
cables:
  W1:
    category: bundle
    colors: [RD, BK, VT, GN]
    show_name: false
    show_wirecount: false
  W2:
    category: bundle
    colors: [RD, BK, VT, GN]
    show_name: false
    show_wirecount: false
  W3:
    category: bundle
    colors: [SR]
    show_name: false
    show_wirecount: false
connections:
- - {Breadboard: 5V}
  - {W1: 1}
  - {Lamp board 1: VCC}
- - {Breadboard: GND}
  - {W1: 2}
  - {Lamp board 1: GND}
- - {Breadboard: SDA 5V}
  - {W1: 3}
  - {Lamp board 1: SDA}
- - {Breadboard: SCL 5V}
  - {W1: 4}
  - {Lamp board 1: SCL}
- - {Breadboard: 5V}
  - {W2: 1}
  - {Lamp board 2: VCC}
- - {Breadboard: GND}
  - {W2: 2}
  - {Lamp board 2: GND}
- - {Breadboard: SDA 5V}
  - {W2: 3}
  - {Lamp board 2: SDA}
- - {Breadboard: SCL 5V}
  - {W2: 4}
  - {Lamp board 2: SCL}
- - {Address 0x41: bridge A0}
  - {W3: 1}
  - {Lamp board 2: A0 pads}
