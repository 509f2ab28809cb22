package mote

func (pl *placer) fromFile() { pl.check.fail("file", "cannot be read yet") }
