"""Loads NAME.xyz with ASE and NAME.pvd with meshio, and compares both with NAME.csv. Prints what else they hold."""
import csv
import os
import sys
from itertools import groupby
from xml.etree import ElementTree

import ase.io
import meshio
import numpy


def same(got, rows, *columns):
    want = numpy.float32([[row.get(column, 0) for column in columns] for row in rows])
    numpy.testing.assert_array_equal(numpy.float32(got).reshape(want.shape), want, err_msg=str(columns))


def check_energy(atoms, path):
    """ASE knows the energy of translation. That of rotation is m r² ω² / 4 for a disc, and / 5 for a sphere."""
    with open(path, encoding="utf-8") as file:
        row = list(csv.DictReader(file))[atoms.info["Step"]]
    share = 1 / 5 if "momentum_z" in row else 1 / 4
    rotation = share * numpy.sum(atoms.get_masses() * atoms.arrays["radius"] ** 2 * numpy.sum(atoms.arrays["omega"] ** 2, axis=1))
    numpy.testing.assert_allclose(atoms.get_kinetic_energy() + rotation, float(row["kinetic_energy"]), rtol=1e-6)
    print("the energy agrees at step", row["step"])


for name in sys.argv[1:]:
    with open(name + ".csv", encoding="utf-8") as file:
        steps = [list(rows) for _, rows in groupby(csv.DictReader(file), lambda row: row["step"])]
    frames = ase.io.read(name + ".xyz", index=":")
    sets = ElementTree.parse(name + ".pvd").findall("Collection/DataSet")
    particles, walls = ([s for s in sets if s.get("name") == part] for part in ("particles", "walls"))
    for rows, atoms, entry in zip(steps, frames, particles, strict=True):
        mesh = meshio.read(entry.get("file"))
        assert float(rows[0]["time"]) == atoms.info["Time"] == float(entry.get("timestep"))
        assert len(mesh.cells_dict["vertex"]) == len(rows)
        numpy.testing.assert_array_equal(atoms.arrays["type"], mesh.point_data["material"] + 1)
        numpy.testing.assert_allclose(atoms.get_velocities(), atoms.arrays["velo"], rtol=1e-6)
        if name + ".stats.csv" in os.listdir():
            check_energy(atoms, name + ".stats.csv")
        for positions, data, velocity, spin in (atoms.positions, atoms.arrays, "velo", "omega"), (mesh.points, mesh.point_data, "velocity", "spin"):
            same(positions, rows, "x", "y", "z")
            same(data[velocity], rows, "vx", "vy", "vz")
            same(data[spin], rows, "spin_x", "spin_y", "spin" if "spin" in rows[0] else "spin_z")
            for column in "id", "radius", "mass":
                same(data[column], rows, column)
    print(name, len(frames), "frames of", *sorted(set(atoms.arrays["material"])), "periodic", *atoms.pbc, "width", atoms.cell[0][0])
    mesh = meshio.read(walls[-1].get("file"))
    print(len({s.get("file") for s in walls}), "files of walls")
    assert not mesh.point_data["radius"].any()
    for cells, owners in zip(mesh.cells, mesh.cell_data["collider"], strict=True):
        for owner in sorted(set(owners)):
            corners = mesh.points[cells.data[owners == owner]].reshape(-1, 3)
            print(owner, cells.type, *(f"{round(float(x), 2) + 0:g}" for x in [*corners.min(0), *corners.max(0)]))
