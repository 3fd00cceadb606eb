kind: tug
name: The Ford
pullers:
  - {id: ada, name: Ada, strength: 2}
  - {id: ox, name: The Ox, strength: 3, player: no}
