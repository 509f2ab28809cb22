version: 1
title: Brownian motion
description: Three heavy grains wander as thousands of light molecules jostle them.
seed: 7
duration: 20

# With wrapped edges, what leaves on one side comes back on the other.
bounds: {min: [-8, -4.5], max: [8, 4.5], edge: wrap}

materials:
  pollen: {radius: 0.45, mass: 25, restitution: 1, color: "#ffc233", trail: 10}
  molecule: {radius: 0.03, mass: 1, restitution: 1, color: "#4a90d9"}

# Entries are placed in order, so the molecules leave room for the grains.
# To record the grains' paths alone:
#   mote run brownian --only pollen --every 1 --out paths.csv
particles:
  - {material: pollen, at: [-4, -1]}
  - {material: pollen, at: [0, 1]}
  - {material: pollen, at: [4, -1]}
  - material: molecule
    count: 6000
    in: {box: {min: [-8, -4.5], max: [8, 4.5]}}
    speed: 4
