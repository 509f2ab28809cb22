version: 1
title: Brownian motion
description: Three heavy grains wander as thousands of light molecules jostle them.
seed: 7

# With wrapped edges, what leaves on one side comes back on the other.
bounds: {min: [-8, -4.5], max: [8, 4.5], edge: wrap}

materials:
  pollen: {radius: 0.14, mass: 8, restitution: 1, color: "#ffc233", trail: 10}
  molecule: {radius: 0.025, mass: 1, restitution: 1, color: "#3567a8"}

# Entries are placed in order, so the molecules leave room for the grains.
# To record the grains' paths alone:
#   mote run brownian --only pollen --every 1 --out paths.csv
particles:
  - {material: pollen, at: [-4, 0]}
  - {material: pollen, at: [0, 0]}
  - {material: pollen, at: [4, 0]}
  - material: molecule
    count: 4000
    in: {box: {min: [-8, -4.5], max: [8, 4.5]}}
    speed: 2.5
