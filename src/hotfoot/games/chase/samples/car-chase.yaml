kind: chase
name: The Road from Harrow Point
participants:
  - id: vera
    name: Vera Quill
    side: quarry
    player: true
    vehicle: car_standard
    dex: 60
    con: 60
    hp: 12
    luck: 60
    san: 55
    skills: {Drive Auto: 70}
  - id: tom
    name: Tom Brandt
    rides_with: vera
    player: true
    dex: 55
    con: 70
    hp: 13
    luck: 45
    san: 50
    skills: {Handgun: 55}
    weapons: {name: Revolver, damage: 1D10, kind: firearm}
  - id: ida
    name: Ida Marsh
    rides_with: vera
    player: true
    dex: 70
    con: 50
    hp: 10
    luck: 70
    san: 70
    skills: {Navigate: 65, Spot Hidden: 55}
  - {id: deacon, name: The Deacon, side: pursuer, vehicle: car_deluxe, dex: 65, con: 60, hp: 12, skills: {Drive Auto: 50}}
  - {id: acolyte, name: The Acolyte, rides_with: deacon, dex: 45, con: 50, hp: 11, skills: {Handgun: 35}}
  - {id: outrider, name: The Outrider, side: pursuer, vehicle: motorcycle_heavy, dex: 50, con: 55, hp: 11, skills: {Drive Auto: 40}}
locations:
  - Harrow Point
  - Chapel gates
  - Cliff road
  - label: Gannet Bend
    hazard: {hazard_id: Hairpin, skill: Drive Auto}
  - Long downhill
  - label: Salter's Ford
    hazard: {hazard_id: Flooded road, skill: Drive Auto}
  - Marsh causeway
  - label: Toll house
    barrier: {barrier_id: Toll gate, skill: Drive Auto, difficulty: hard, hp: 10}
  - label: Pike's Farm
    hazard: {hazard_id: Hay wagon, skill: Drive Auto}
  - Mill straight
  - label: Level crossing
    hazard: {hazard_id: Night freight, skill: Drive Auto, collision_severity: moderate}
  - County line
