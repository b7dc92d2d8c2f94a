# Made by `python -m hardware.makers`. Do not edit.
metadata: {title: 'Actions, Repeat and Power'}
options: {fontname: arial, color_mode: full}
tweak: {append: 'graph [label="Actions, Repeat and Power" labelloc=t fontsize=22 ranksep=0.9
    pad=0.15]'}
connectors:
  Raspberry Pi:
    type: header pin numbers
    show_pincount: false
    pins: [26, 24, 21, 19, 23, 18, 11, 20]
    pinlabels: [GPIO 7, GPIO 8, GPIO 9, GPIO 10, GPIO 11, GPIO 24, GPIO 17, GND]
  Actions:
    type: switches
    show_pincount: false
    pins: [search, speak, feed, magic, chest, repeat, power, every COM]
    notes: 'Each wire goes to a NO tab. Leave NC bare.

      Chain the COM tabs together.'
cables:
  W1:
    category: bundle
    colors: [WH, GY, BN, WH, GY, BN, WH]
    show_name: false
    show_wirecount: false
  W2:
    category: bundle
    colors: [BK]
    show_name: false
    show_wirecount: false
    type: through a 330 Ω resistor
connections:
- - {Raspberry Pi: 26}
  - {W1: 1}
  - {Actions: search}
- - {Raspberry Pi: 24}
  - {W1: 2}
  - {Actions: speak}
- - {Raspberry Pi: 21}
  - {W1: 3}
  - {Actions: feed}
- - {Raspberry Pi: 19}
  - {W1: 4}
  - {Actions: magic}
- - {Raspberry Pi: 23}
  - {W1: 5}
  - {Actions: chest}
- - {Raspberry Pi: 18}
  - {W1: 6}
  - {Actions: repeat}
- - {Raspberry Pi: 11}
  - {W1: 7}
  - {Actions: power}
- - {Raspberry Pi: 20}
  - {W2: 1}
  - {Actions: every COM}
