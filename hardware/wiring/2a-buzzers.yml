# Made by `python -m hardware.makers`. Do not edit.
metadata: {title: Buzzers}
options: {fontname: arial, color_mode: full}
tweak: {append: 'graph [label="Buzzers" labelloc=t fontsize=22 ranksep=0.9 pad=0.15]'}
connectors:
  Raspberry Pi:
    type: header pin numbers
    show_pincount: false
    pins: [29, 31, 32, 33, 15, 16, 30]
    pinlabels: [GPIO 5, GPIO 6, GPIO 12, GPIO 13, GPIO 22, GPIO 23, GND]
  Buzzers:
    type: switches
    show_pincount: false
    pins: [p1 (red), p2 (yellow), p3 (green), p4 (blue), p5 (orange), p6 (purple),
      every COM]
    notes: 'Each wire goes to a NO tab. Leave NC bare.

      Chain the COM tabs together.'
cables:
  W1:
    category: bundle
    colors: [WH, GY, BN, WH, GY, BN]
    show_name: false
    show_wirecount: false
  W2:
    category: bundle
    colors: [BK]
    show_name: false
    show_wirecount: false
    type: through a 330 Ω resistor
connections:
- - {Raspberry Pi: 29}
  - {W1: 1}
  - {Buzzers: p1 (red)}
- - {Raspberry Pi: 31}
  - {W1: 2}
  - {Buzzers: p2 (yellow)}
- - {Raspberry Pi: 32}
  - {W1: 3}
  - {Buzzers: p3 (green)}
- - {Raspberry Pi: 33}
  - {W1: 4}
  - {Buzzers: p4 (blue)}
- - {Raspberry Pi: 15}
  - {W1: 5}
  - {Buzzers: p5 (orange)}
- - {Raspberry Pi: 16}
  - {W1: 6}
  - {Buzzers: p6 (purple)}
- - {Raspberry Pi: 30}
  - {W2: 1}
  - {Buzzers: every COM}
