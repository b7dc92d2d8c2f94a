# Made by `python -m hardware.makers`. Do not edit.
metadata: {title: Level shifter}
options: {fontname: arial, color_mode: full}
tweak: {append: 'graph [label="Level shifter" labelloc=t fontsize=22 ranksep=0.9 pad=0.15]'}
connectors:
  Breadboard:
    type: a rail or a row for each
    show_pincount: false
    pins: [3V3, SDA, SCL, GND, 5V, SDA 5V, SCL 5V]
    notes: In a case, use the kind that is soldered.
  Level shifter:
    type: BSS138
    show_pincount: false
    pins: [LV, LV1, LV2, GND, HV, HV1, HV2]
    notes: 'SDA 5V and SCL 5V are two new rows.

      They never touch the Pi.'
  Raspberry Pi:
    type: header pin numbers
    show_pincount: false
    pins: [2]
    pinlabels: [5V]
cables:
  W1:
    category: bundle
    colors: [OG, BU, YE, BK, RD, VT, GN]
    show_name: false
    show_wirecount: false
  W2:
    category: bundle
    colors: [RD]
    show_name: false
    show_wirecount: false
connections:
- - {Breadboard: 3V3}
  - {W1: 1}
  - {Level shifter: LV}
- - {Breadboard: SDA}
  - {W1: 2}
  - {Level shifter: LV1}
- - {Breadboard: SCL}
  - {W1: 3}
  - {Level shifter: LV2}
- - {Breadboard: GND}
  - {W1: 4}
  - {Level shifter: GND}
- - {Breadboard: 5V}
  - {W1: 5}
  - {Level shifter: HV}
- - {Breadboard: SDA 5V}
  - {W1: 6}
  - {Level shifter: HV1}
- - {Breadboard: SCL 5V}
  - {W1: 7}
  - {Level shifter: HV2}
- - {Raspberry Pi: 2}
  - {W2: 1}
  - {Breadboard: 5V}
