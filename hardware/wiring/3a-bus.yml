# Made by `python -m hardware.makers`. Do not edit.
metadata: {title: Power and the bus}
options: {fontname: arial, color_mode: full}
tweak: {append: 'graph [label="Power and the bus" labelloc=t fontsize=22 ranksep=0.9
    pad=0.15]'}
connectors:
  Raspberry Pi:
    type: header pin numbers
    show_pincount: false
    pins: [1, 3, 5, 6]
    pinlabels: [3V3, GPIO 2, GPIO 3, GND]
  Breadboard:
    type: a rail or a row for each
    show_pincount: false
    pins: [3V3, SDA, SCL, GND]
    notes: In a case, use the kind that is soldered.
cables:
  W1:
    category: bundle
    colors: [OG, BU, YE, BK]
    show_name: false
    show_wirecount: false
connections:
- - {Raspberry Pi: 1}
  - {W1: 1}
  - {Breadboard: 3V3}
- - {Raspberry Pi: 3}
  - {W1: 2}
  - {Breadboard: SDA}
- - {Raspberry Pi: 5}
  - {W1: 3}
  - {Breadboard: SCL}
- - {Raspberry Pi: 6}
  - {W1: 4}
  - {Breadboard: GND}
