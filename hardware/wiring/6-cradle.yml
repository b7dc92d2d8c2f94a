# Made by `python -m hardware.makers`. Do not edit.
metadata: {title: Die cradle}
options: {fontname: arial, color_mode: full}
tweak: {append: 'graph [label="Die cradle" labelloc=t fontsize=22 ranksep=0.9 pad=0.15]'}
connectors:
  Breadboard:
    type: a rail or a row for each
    show_pincount: false
    pins: [3V3, GND, SDA, SCL]
    notes: In a case, use the kind that is soldered.
  Cradle:
    type: TCS34725
    show_pincount: false
    pins: [VIN, GND, SDA, SCL, LED, INT]
    notes: Leave its 3V3 pin unconnected.
  LED jumper:
    type: one short wire
    show_pincount: false
    pins: [one end, other end]
cables:
  W1:
    category: bundle
    colors: [OG, BK, BU, YE]
    show_name: false
    show_wirecount: false
  W2:
    category: bundle
    colors: [WH, WH]
    show_name: false
    show_wirecount: false
connections:
- - {Breadboard: 3V3}
  - {W1: 1}
  - {Cradle: VIN}
- - {Breadboard: GND}
  - {W1: 2}
  - {Cradle: GND}
- - {Breadboard: SDA}
  - {W1: 3}
  - {Cradle: SDA}
- - {Breadboard: SCL}
  - {W1: 4}
  - {Cradle: SCL}
- - {LED jumper: one end}
  - {W2: 1}
  - {Cradle: LED}
- - {LED jumper: other end}
  - {W2: 2}
  - {Cradle: INT}
