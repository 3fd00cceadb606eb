kind: chase
name: Out of the Cannery
participants:
  - id: nell
    name: Nell Avery
    side: quarry
    player: true
    dex: 70
    con: 55
    mov: 8
    hp: 11
    luck: 55
    san: 60
    skills: {Climb: 55, Jump: 60, Dodge: 45, Stealth: 35}
  - id: amos
    name: Dr Amos Finch
    side: quarry
    player: true
    dex: 55
    con: 60
    mov: 8
    hp: 13
    build: 1
    luck: 60
    san: 65
    skills: {Climb: 40, Jump: 40, Brawl: 50, Dodge: 35}
  - id: watchman
    name: The Night Watchman
    side: pursuer
    dex: 50
    con: 75
    mov: 9
    hp: 15
    sanity_loss: 0/1D4
    build: 1
    skills: {Climb: 45, Jump: 35, Brawl: 45, Spot Hidden: 60}
locations:
  - Gutting floor
  - Loading dock
  - Net yard
  - label: Fish market
    hazard: {hazard_id: Spilled herring, skill: DEX, damage_dice: 1D3}
  - Chandler's Alley
  - label: Ropewalk
    barrier: {barrier_id: Plank fence, skill: Climb, hp: 5}
  - label: Tide steps
    hazard: {hazard_id: Gap in the boards, skill: Jump, damage_dice: 1D6}
  - The last ferry
