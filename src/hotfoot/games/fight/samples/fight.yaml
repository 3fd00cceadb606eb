kind: fight
name: Last Orders at the Jade Teahouse
combatants:
  - id: mei
    name: Mei Ling
    type: pc
    attack: 14
    speed: 8
    damage: 10
    fortune: 7
    shot: 13
    weapons: [{name: Butterfly swords, damage: 10}]
  - {id: razor, name: Razor Kwan, type: featured_foe, speed: 7, shot: 12}
  - {id: thugs, name: Hatchet Men, type: mook, count: 6, shot: 11}
  - id: dutch
    name: Dutch Okafor
    type: pc
    toughness: 8
    speed: 6
    damage: 11
    shot: 9
    weapons: [{name: Revolver, damage: 11}, {name: Machine pistol, damage: 10, mook_bonus: 1}]
    skills: {Driving: 13}
  - {id: wren, name: Madame Wren, type: boss, shot: 9}
  - {id: sol, name: Sister Sol, type: pc, defense: 14, fortune: 9, shot: 8, skills: {Medicine: 12}}
  - {id: cook, name: Old Pang, type: ally, shot: 7}
  - {id: abbot, name: The Iron Abbot, type: uber_boss, hidden: true}
