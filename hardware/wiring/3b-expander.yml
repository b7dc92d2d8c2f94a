# Made by `python -m hardware.makers`. Do not edit.
metadata: {title: Expander}
options: {fontname: arial, color_mode: full}
tweak: {append: 'graph [label="Expander" labelloc=t fontsize=22 ranksep=0.9 pad=0.15]'}
connectors:
  Breadboard:
    type: a rail or a row for each
    show_pincount: false
    pins: [3V3, GND, SDA, SCL]
    notes: In a case, use the kind that is soldered.
  Expander:
    type: MCP23017, leg numbers
    show_pincount: false
    pins: [9, 18, 10, 15, 16, 17, 13, 12, 20]
    pinlabels: [VDD, RESET, VSS, A0, A1, A2, SDA, SCL, INTA]
    notes: 'With the notch at the top, legs 1 to 14 run

      down the left, and 15 to 28 up the right.'
  Raspberry Pi:
    type: header pin numbers
    show_pincount: false
    pins: [22]
    pinlabels: [GPIO 25]
  Capacitor:
    type: 100 nF
    show_pincount: false
    pins: [one leg, other leg]
    notes: Set it right beside legs 9 and 10.
cables:
  W1:
    category: bundle
    colors: [OG, OG, BK, BK, BK, BK, BU, YE]
    show_name: false
    show_wirecount: false
  W2:
    category: bundle
    colors: [WH]
    show_name: false
    show_wirecount: false
  W3:
    category: bundle
    colors: [OG, BK]
    show_name: false
    show_wirecount: false
connections:
- - {Breadboard: 3V3}
  - {W1: 1}
  - {Expander: 9}
- - {Breadboard: 3V3}
  - {W1: 2}
  - {Expander: 18}
- - {Breadboard: GND}
  - {W1: 3}
  - {Expander: 10}
- - {Breadboard: GND}
  - {W1: 4}
  - {Expander: 15}
- - {Breadboard: GND}
  - {W1: 5}
  - {Expander: 16}
- - {Breadboard: GND}
  - {W1: 6}
  - {Expander: 17}
- - {Breadboard: SDA}
  - {W1: 7}
  - {Expander: 13}
- - {Breadboard: SCL}
  - {W1: 8}
  - {Expander: 12}
- - {Raspberry Pi: 22}
  - {W2: 1}
  - {Expander: 20}
- - {Breadboard: 3V3}
  - {W3: 1}
  - {Capacitor: one leg}
- - {Breadboard: GND}
  - {W3: 2}
  - {Capacitor: other leg}
