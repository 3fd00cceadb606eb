kind: combat
name: The Ossuary under St Brannock's
participants:
  - id: edith
    name: Edith Crane
    player: true
    dex: 65
    con: 55
    hp: 11
    luck: 60
    san: 60
    int: 75
    skills: {Handgun: 55, Dodge: 40, Brawl: 30, Spot Hidden: 60}
    weapons:
      - {name: Revolver, damage: 1D10, ammo: 6, shots: 3}
      - {name: Derringer, damage: 1D6, ammo: 1}
  - id: walter
    name: Walter Pike
    player: true
    dex: 50
    con: 70
    hp: 14
    build: 1
    luck: 45
    san: 50
    int: 55
    skills: {Rifle/Shotgun: 50, Brawl: 60, Dodge: 30, First Aid: 55}
    weapons:
      - {name: Crowbar, damage: 1D8+DB}
      - {name: Shotgun, damage: 4D6/2D6/1D6, ammo: 2, shots: 2}
  - id: gnawer
    name: The Gnawer
    dex: 60
    con: 65
    hp: 16
    build: 1
    mov: 9
    attacks_per_round: 2
    sanity_loss: 0/1D6
    resists: {firearms: half}
    skills: {Brawl: 40, Dodge: 30, Climb: 70}
    weapons: {name: Claws, damage: 1D4}
  - id: sexton
    name: The Sexton
    hidden: true
    dex: 45
    con: 50
    hp: 10
    skills: {Brawl: 35}
    weapons: {name: Spade, damage: 1D6}
