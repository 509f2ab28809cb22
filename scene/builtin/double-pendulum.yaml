# `mote run double-pendulum --stats swing.csv` records each arm's angle. The two start a tenth of a degree apart.
title: Double pendulum
description: Two pendulums start almost alike, swing as one for a while, and then have nothing in common.
duration: 20
gravity: [0, -9.81]

vars: {nudge: 0.0017}

materials:
  dust: {kind: spark}

# The stands meet only dust, of which there is none, so the arms swing past them.
colliders:
  - {polygon: [[-0.5, -2.4], [0.5, -2.4], [0.08, -2.25], [0.04, 0], [-0.04, 0], [-0.08, -2.25]], <<: &stand {color: "#39445e", materials: dust}}
  - {polygon: [[3.9, -2.4], [4.9, -2.4], [4.48, -2.25], [4.44, 0], [4.36, 0], [4.32, -2.25]], <<: *stand}

bodies:
  - {name: gold_upper, capsule: {from: [0, 0], to: [1, 0], radius: 0.035}, mass: 1, color: "#f2b544"}
  - name: gold_lower
    shapes:
      - capsule: {from: [1, 0], to: [1, 0.9], radius: 0.035}
      - circle: {center: [1, 0.9], radius: 0.11}
    mass: 1.5
    color: "#ffd166"
  - {name: blue_upper, capsule: {from: [4.4, 0], to: [5.4, 0], radius: 0.035}, mass: 1, color: "#3f97e6"}
  - name: blue_lower
    shapes:
      - capsule: {from: [5.4, 0], to: [5.4 + 0.9 * nudge, 0.9], radius: 0.035}
      - circle: {center: [5.4 + 0.9 * nudge, 0.9], radius: 0.11}
    mass: 1.5
    color: "#6cc0ff"

joints:
  - {bodies: gold_upper, hinge: {at: [0, 0]}}
  - {bodies: [gold_upper, gold_lower], hinge: {at: [1, 0]}}
  - {bodies: blue_upper, hinge: {at: [4.4, 0]}}
  - {bodies: [blue_upper, blue_lower], hinge: {at: [5.4, 0]}}

view: {center: [2.2, -0.15], height: 4.9}
