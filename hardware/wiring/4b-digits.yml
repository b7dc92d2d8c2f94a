# Made by `python -m hardware.makers`. Do not edit.
metadata: {title: Digits}
options: {fontname: arial, color_mode: full}
tweak: {append: 'graph [label="Digits" labelloc=t fontsize=22 ranksep=0.9 pad=0.15]'}
connectors:
  Breadboard:
    type: a rail or a row for each
    show_pincount: false
    pins: [5V, GND, SDA 5V, SCL 5V]
    notes: In a case, use the kind that is soldered.
  Digits:
    type: HT16K33
    show_pincount: false
    pins: [VCC, GND, SDA, SCL, A0 pads]
    notes: 'Some mark VCC, GND, SDA and SCL

      as +, -, D and C.

      UNSOLDER its 10 kΩ pull-up on SDA.

      UNSOLDER its 10 kΩ pull-up on SCL.'
  Address 0x71:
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
    colors: [SR]
    show_name: false
    show_wirecount: false
connections:
- - {Breadboard: 5V}
  - {W1: 1}
  - {Digits: VCC}
- - {Breadboard: GND}
  - {W1: 2}
  - {Digits: GND}
- - {Breadboard: SDA 5V}
  - {W1: 3}
  - {Digits: SDA}
- - {Breadboard: SCL 5V}
  - {W1: 4}
  - {Digits: SCL}
- - {Address 0x71: bridge A0}
  - {W2: 1}
  - {Digits: A0 pads}
