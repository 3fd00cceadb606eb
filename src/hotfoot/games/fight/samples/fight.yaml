kind: fight
name: Last Orders at the Jade Teahouse
combatants:
  - id: mei  # the martial artist
    name: Mei Ling
    type: pc
    attacks: {Martial Arts: 14}
    defense: 14
    speed: 8
    damage: 10
    pool: chi
    fortune: 8
    shot: 13
    weapons: [{name: Butterfly swords, damage: 10}]
    skills: {Intrusion: 11}
    schticks:
      - name: Crack the Teapot
        use: option
        cost: {points: 1}
        do: [{who: target, change: toughness, times: 0.5}]
      - name: Steam Off the Cup
        use: action
        cost: {points: 1, shots: 1}
        do: [{change: defense, add: 2}]
      - name: Your Change, Sir
        use: reaction
        after: was_missed
        cost: {points: 1, shots: 2}
        do: [{counterattack: true}]
      - name: Tea Leaves Remember
        after: miss
        do: [{change: attack, add: 1, until: next_attack}]
      - name: Blocking the Doorway
        after: escape
        when: {runner: enemy}
        do: [{change: speed, add: 2, until: action}]

  - id: dutch  # the gunslinger
    name: Dutch Okafor
    type: pc
    attacks: {Guns: 15, Martial Arts: 11}
    speed: 7
    damage: 9
    fortune: 7
    shot: 10
    weapons:
      - {name: Revolver, damage: 11, attack: Guns, reload: 4}
      - {name: Machine pistol, damage: 10, mook_bonus: 1, attack: Guns, reload: 2}
      - {name: Bar stool, damage: 9, attack: Martial Arts}
    skills: {Gambling: 12}
    schticks:
      - name: Thin the Queue
        when: {target: mook, attack: Guns}
        do: [{change: "cost:attack", add: -1}]
      - name: Pockets Full of Brass
        do: [{change: "cost:reload", add: -3}, {change: reload, add: -1}]
      - name: Early to Every Party
        when: {sequence: 1}
        do: [{change: initiative, add: 3}, {change: damage, add: 1}]
      - name: One Long Breath
        use: option
        when: {attack: Guns}
        cost: {shots: x}
        once: sequence
        do: [{change: attack, add: x}]
      - name: That Was My Friend
        after: ally_down
        do: [{change: damage, add: 3, until: fight}]

  - id: sol  # the sorcerer
    name: Sister Sol
    type: pc
    attacks: {Sorcery: 14, Martial Arts: 10}
    toughness: 5
    pool: magic
    fortune: 9
    shot: 8
    weapons: [{name: Candle flame, damage: 9, attack: Sorcery}]
    skills: {Medicine: 9}
    schticks:
      - name: Needle and Moonlight
        use: action
        when: {several_targets: false}
        cost: {points: 1, shots: 3}
        do: [{who: target, heal: Sorcery}]
      - name: Paper Lantern Ward
        use: action
        cost: {points: 2, shots: 2}
        do: [{who: allies, change: defense, add: 1}]
      - name: Shoes of Wet Clay
        use: option
        after: hit
        when: {attack: Sorcery}
        cost: {points: 1}
        do: [{who: target, change: speed, add: -2, until: keyframe}, {who: target, shots: -2}]
      - name: Embers Under Ash
        after: sequence_start
        do: [{points: 1}]
      - name: Talks to the Kitchen God
        text: Any hearth will tell her who last sat beside it.

  - id: pip  # the driver
    name: Pip Navarro
    type: pc
    attacks: {Guns: 13}
    speed: 8
    fortune: 7
    shot: 7
    weapons: [{name: Flare pistol, damage: 10, reload: 5}]
    skills: {Driving: 15, Fix-It: 12}
    vehicle: {model: pickup, name: Noodle van}
    schticks:
      - name: Tuned It Herself
        do: [{change: handling, add: 2}, {change: acceleration, add: 1}]
      - name: Knows a Short Cut
        use: option
        cost: {points: 1}
        do: [{change: "skill:Driving", add: 3}]
      - name: Bumper First
        when: {target: featured_foe}
        do: [{change: crunch, add: 2}]
      - name: Engine Always Running
        after: escape
        when: {runner: self}
        do: [{change: speed, add: 2, until: action}]
      - name: Door as a Shield
        when: {ask: She is behind something solid}
        do: [{change: defense, add: 2}]

  - id: barge  # the very large man
    name: Barge Kowalczyk
    type: pc
    attacks: {Martial Arts: 12}
    defense: 12
    toughness: 11
    speed: 5
    damage: 12
    wound_limit: 50
    shot: 6
    weapons: [{name: Banquet table, damage: 12, mook_bonus: 2}]
    skills: {Strength: 14}
    schticks:
      - name: Takes a While to Fall
        do: [{change: up_check, add: 3}, {change: death_check, add: 1}]
      - name: Slow to Get Going
        after: miss
        do: [{change: damage, add: 2, until: next_attack}]
      - name: Was That You?
        use: reaction
        after: was_hit
        cost: {points: 1}
        do: [{change: toughness, add: 4, until: action}]
      - name: Sit Back Down
        after: hit
        when: {several_targets: false, target: featured_foe}
        do: [{who: target, shots: -1}]
      - name: Mind the Furniture
        text: Lift, bend or throw something that nobody else could.
        cost: {points: 1, shots: 3}

  - id: wren
    name: Madame Wren
    type: boss
    attacks: {Martial Arts: 16}
    pool: chi
    fortune: 4
    shot: 9
    weapons: [{name: Steel fan, damage: 10}]
    schticks:
      - name: Pays on Time
        do: [{who: mooks, change: attack, add: 1}]
      - name: Pin Through the Sleeve
        use: option
        after: hit
        cost: {points: 1}
        do: [{who: target, change: defense, add: -2, until: keyframe}]
      - name: Folds Like a Screen
        use: reaction
        after: was_hit
        once: sequence
        cost: {points: 1, shots: 1}
        do: [{who: target, change: damage, times: 0.5, until: action}]
      - name: Owns the Back Stairs
        after: escape
        when: {runner: self}
        once: fight
        do: [{change: speed, add: 3, until: action}]
      - name: Good Help Is Scarce
        after: ally_down
        do: [{change: attack, add: 1, until: fight}]

  - {id: razor, name: Razor Kwan, type: featured_foe, speed: 7, shot: 12}
  - {id: thugs, name: Hatchet Men, type: mook, count: 6, shot: 11}
  - {id: moth, name: Moth, type: featured_foe, shot: 5, skills: {Driving: 12}, vehicle: {model: police_car, name: Black sedan}}
  - {id: cook, name: Old Pang, type: ally, shot: 7, rides_with: pip}
  - {id: abbot, name: The Iron Abbot, type: uber_boss, hidden: true}
